import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './scratch';

const SSHD = '/usr/sbin/sshd';

/** Why tests that need an ssh server must skip, or '' if they can run. */
export const lacksSshd = existsSync(SSHD) ? '' : 'Needs OpenSSH: apt-get install openssh-server openssh-client';

/**
 * Starts a real sshd on loopback, with keys and settings of its own, behind a relay that can be cut.
 * With `configFile`, ssh knows it as `server`, and reads nothing of the user's.
 */
export async function startSshd() {
  const folder = scratchFolder();
  const at = (name: string) => join(folder, name);
  for (const key of ['host', 'user']) execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', at(key)]);
  // As root, sshd needs this empty folder, which only its service makes.
  if (process.getuid?.() === 0) mkdirSync('/run/sshd', { recursive: true });

  const serverPort = await freePort();
  const settings = [
    `ListenAddress 127.0.0.1:${serverPort}`,
    `HostKey ${at('host')}`,
    `AuthorizedKeysFile ${at('user.pub')}`,
    'AuthenticationMethods publickey',
    'StrictModes no',
    'PidFile none',
  ];
  writeFileSync(at('sshd_config'), settings.join('\n'));
  const server = spawn(SSHD, ['-D', '-e', '-f', at('sshd_config')], { stdio: ['ignore', 'ignore', 'pipe'] });
  onTestFinished(() => void server.kill());
  await listening(server);

  const sockets = new Set<Socket>();
  let isCut = false;
  const relay = createServer((client) => {
    if (isCut) return void client.destroy();
    const upstream = connect(serverPort, '127.0.0.1');
    client.pipe(upstream).pipe(client);
    for (const socket of [client, upstream]) {
      sockets.add(socket);
      socket.on('error', () => {}).on('close', () => [client, upstream].forEach((end) => end.destroy()));
    }
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  const cut = () => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => (cut(), void relay.close()));

  const { port } = relay.address() as AddressInfo;
  writeFileSync(at('known_hosts'), `[127.0.0.1]:${port} ${readFileSync(at('host.pub'), 'utf8')}`);
  const client = [
    'HostName 127.0.0.1',
    `Port ${port}`,
    `User ${userInfo().username}`,
    `IdentityFile ${at('user')}`,
    'IdentitiesOnly yes',
    'IdentityAgent none',
    `UserKnownHostsFile ${at('known_hosts')}`,
    'GlobalKnownHostsFile /dev/null',
  ];
  writeFileSync(at('config'), client.join('\n'));
  return { configFile: at('config'), cut, mend: () => void (isCut = false) };
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

function listening(server: ChildProcess): Promise<void> {
  let log = '';
  return new Promise((resolve, reject) => {
    server.stderr!.on('data', (text) => (log += text).includes('Server listening') && resolve());
    server.on('exit', () => reject(new Error(log)));
  });
}
