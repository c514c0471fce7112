import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { CHAIN, test } from '../support/window-test';

// Page code is given as text, since the tests are compiled without the DOM's types.

test('the page has no Node, runs no foreign script, and reads no file', async ({ launched: { app }, page, write }) => {
  const preferences = await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webSecurity: true,
  });
  expect(await page.evaluate('[typeof require, typeof process, typeof Buffer].join()')).toBe(
    'undefined,undefined,undefined',
  );

  const script = pathToFileURL(write('other.js', 'window.ran.push("file")')).href;
  const outcome = await page.evaluate(`new Promise((resolve) => {
    window.ran = [];
    const refused = [];
    document.addEventListener('securitypolicyviolation', (event) => refused.push(event.effectiveDirective));
    document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran.push("inline")' }));
    document.body.insertAdjacentHTML('beforeend', '<img src="data:," onerror="window.ran.push(1)">');
    setTimeout('window.ran.push("eval")');
    const done = () => setTimeout(() => resolve({ ran: window.ran, refused: [...new Set(refused)].sort() }), 200);
    document.head.append(Object.assign(document.createElement('script'), { src: '${script}', onload: done, onerror: done }));
  })`);
  expect(outcome).toEqual({ ran: [], refused: ['script-src', 'script-src-attr', 'script-src-elem'] });
  await expect(page.evaluate(`fetch('${script}')`)).rejects.toThrow('Failed to fetch');
});

test('the page goes nowhere and reaches no server', async ({ launched: { app }, page, write }) => {
  let contacts = 0;
  const server = createServer((_request, response) => response.end()).on('connection', () => contacts++);
  const datagrams = createSocket('udp4').on('message', () => contacts++);
  await Promise.all([
    once(server.listen(0, '127.0.0.1'), 'listening'),
    once(datagrams.bind(0, '127.0.0.1'), 'listening'),
  ]);
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const url = `http://${host}/`;
  const before = page.url();
  try {
    await page.evaluate(`(async () => {
      fetch('${url}').catch(() => {});
      navigator.sendBeacon('${url}');
      new WebSocket('ws://${host}/');
      document.body.insertAdjacentHTML('beforeend',
        '<img src="${url}"><iframe src="${url}"></iframe><link rel="preconnect" href="${url}">');
      const peer = new RTCPeerConnection({ iceServers: [
        { urls: 'stun:127.0.0.1:${datagrams.address().port}' },
        { urls: 'turn:${host}?transport=tcp', username: 'test', credential: 'test' },
      ] });
      peer.createDataChannel('test');
      await peer.setLocalDescription();
      window.peer = peer;
      window.open('${url}');
      location.href = '${url}';
    })()`);
    await page.evaluate(`location.href = '${pathToFileURL(write('other.html', 'Elsewhere')).href}'`);
    // This is not subject to the page's policy, so it tries the guard behind it.
    const fetched = app.evaluate(({ session }, url) => session.defaultSession.fetch(url), url);
    await expect(fetched).rejects.toThrow('ERR_BLOCKED_BY_CLIENT');
    await page.waitForTimeout(1000);

    expect(contacts).toBe(0);
    expect(app.windows()).toHaveLength(1);
    expect(await page.evaluate('location.href')).toBe(before);
    expect(await page.evaluate('Notification.requestPermission()')).toBe('denied');
    await fetch(url);
    expect(contacts).toBe(1);
  } finally {
    server.close().closeAllConnections();
    datagrams.close();
  }
});

test('the engine and the desktop refuse malformed requests, and go on working', async ({ page, open }) => {
  await open(CHAIN);
  const refusals = await page.evaluate(`(async () => {
    const port = await new Promise((resolve) => {
      addEventListener('message', (event) => resolve(event.ports[0]));
      desktop.connect(() => {});
    });
    const ask = (m, request) => new Promise((resolve) => {
      port.addEventListener('message', ({ data }) => data.i === m && resolve(data.e?.message));
      port.postMessage({ t: 'q', i: m, m, a: [request] });
    });
    return [
      await ask('open', { paths: 'gc.log', into: 'new-session', follow: false }),
      await ask('overview', { run: 'a', buckets: 1e9 }),
      await ask('deleteStored', { id: '../desktop' }),
      await ask('missing', {}),
      await desktop.chooseSavePath('exe', 'a').catch((error) => error.message),
    ];
  })()`);
  expect(refusals).toEqual([
    expect.stringMatching(/open.*is not valid: paths/),
    expect.stringMatching(/overview.*is not valid: buckets/),
    expect.stringMatching(/deleteStored.*is not valid: id/),
    expect.stringContaining('not found'),
    expect.stringMatching(/chooseSavePath.*is not valid/),
  ]);
  await page.keyboard.press('.');
  await expect(page.getByTestId('drawer')).not.toContainText('longest in');
});
