import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import type { NodeAddress } from '../../app/api/nodes';
import { InputError } from '../../app/errors';
import { attachNode } from '../../main/sources/beam/attach';
import { homeCookieFor, readCookieFile } from '../../main/sources/beam/cookies';
import { listNodes } from '../../main/sources/beam/discovery';
import { parseAddress } from '../../main/sources/beam/node-name';
import { intervalAfter } from '../../main/sources/beam/sampler';
import { freePort } from '../support/beam';
import { folderWith } from '../support/report';

const host = '127.0.0.1';
const cookie = 'TOPSECRETCOOKIE';

afterEach(() => vi.unstubAllEnvs());

async function peer(answer: (socket: Socket) => void): Promise<NodeAddress> {
  const server = createServer((socket) => socket.on('error', () => {}).once('data', () => answer(socket)));
  await once(server.listen(0, host), 'listening');
  onTestFinished(() => void server.close());
  return { host, port: (server.address() as AddressInfo).port };
}

async function refusal(address?: NodeAddress): Promise<string> {
  const error = await attachNode({ node: `shop@${host}`, cookie, address }, new AbortController().signal).catch(
    (error) => error,
  );
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).not.toContain(cookie);
  return error.message;
}

describe('a node that cannot be attached', () => {
  test('has no epmd, which also lists no nodes', async () => {
    vi.stubEnv('ERL_EPMD_PORT', String(await freePort()));
    expect(await refusal()).toContain('no epmd can be reached');
    expect(await listNodes()).toEqual([]);
  });

  test.each([
    ['is older than OTP 23', Buffer.from([119, 0, 0, 1, 77, 0, 0, 5, 0, 5]), 'needs OTP 23 or later'],
    ['has something else for an epmd', Buffer.from('HTTP/1.1 400'), 'is not epmd'],
  ])('%s', async (_, answer, message) => {
    vi.stubEnv('ERL_EPMD_PORT', String((await peer((socket) => socket.end(answer))).port));
    expect(await refusal()).toContain(message);
  });

  test.each([
    ['speaks only TLS', Buffer.from([21, 3, 3, 0, 2, 2, 10]), 'accepts only TLS distribution'],
    ['is not a node', Buffer.from('SSH-2.0-OpenSSH\r\n'), 'does not speak Erlang distribution'],
    ['admits only some nodes', Buffer.from('\0\x0csnot_allowed'), 'does not allow this connection'],
    ['hangs up', Buffer.alloc(0), 'without a word'],
  ])('%s', async (_, answer, message) => {
    expect(await refusal(await peer((socket) => socket.end(answer)))).toContain(message);
  });

  test('does not listen', async () => {
    expect(await refusal({ host, port: await freePort() })).toContain('nothing listens there');
  });

  test('is silent', async () => {
    expect(await refusal(await peer(() => {}))).toMatch(/did not answer at .* within 7 s/);
  });

  test('is given up at once on request', async () => {
    const cancel = new AbortController();
    const address = await peer(() => cancel.abort());
    await expect(attachNode({ node: 'shop', cookie, address }, cancel.signal)).rejects.toMatchObject({
      name: 'AbortError',
    });
  });
});

test('a cookie file is read without its line end, and never quoted', async () => {
  const folder = folderWith({ good: `${cookie}\n`, empty: '\n', other: `${cookie}\nmore\n` });
  expect(await readCookieFile(join(folder, 'good'))).toBe(cookie);
  await expect(readCookieFile(join(folder, 'empty'))).rejects.toThrow('is empty');
  await expect(readCookieFile(join(folder, 'absent'))).rejects.toThrow('does not exist');
  await expect(readCookieFile(join(folder, 'other'))).rejects.toThrow(
    /other is not a cookie file, which holds one short line of text\.$/,
  );
});

test('the cookie in the home folder is offered for local nodes only', () => {
  const home = folderWith({ '.erlang.cookie': cookie });
  vi.stubEnv('HOME', home);
  expect(homeCookieFor({ node: 'shop' })).toBe(join(home, '.erlang.cookie'));
  expect(homeCookieFor({ node: 'shop@db1.example.com' })).toBeNull();
  expect(homeCookieFor({ node: 'shop', address: { host, port: 9100 } })).toBeNull();
});

test('an address is a host and a port', () => {
  expect(parseAddress('[::1]:9100')).toEqual({ host: '::1', port: 9100 });
  for (const text of ['localhost', 'localhost:0', 'localhost:70000'])
    expect(() => parseAddress(text)).toThrow(InputError);
});

test('a node that is slow to answer is asked less often', () => {
  expect([5, 200, 1000, 60_000].map((answerMs) => intervalAfter(answerMs))).toEqual([1000, 1000, 5000, 65_000]);
});
