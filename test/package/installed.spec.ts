import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, expect, test } from '@playwright/test';
import { projectRoot } from '../support/app';
import { built, isRoot, purge, run } from './install';

const NOBODY = 65534;
const AS_USER = isRoot ? ['/usr/bin/setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'] : [];

let home: string;
let log: string;
let env: Record<string, string>;
const asUser = (...command: string[]) => run([...AS_USER, ...command], env);
// The log has these lines of "Pause".
const PAUSES = readFileSync(join(projectRoot, 'test/fixtures/jvm/jdk17-serial.log'), 'utf8').match(
  /Pause .*ms$/gm,
)!.length;
const pausesBy = (command: string) => JSON.parse(asUser(command, 'report', '--json', log)).runs[0].pauses.count;

test.describe.configure({ mode: 'serial' });

test.beforeAll(() => {
  home = mkdtempSync(join(tmpdir(), 'stallsight user '));
  log = join(home, 'gc.log');
  copyFileSync(join(projectRoot, 'test/fixtures/jvm/jdk17-serial.log'), log);
  copyFileSync(process.env.XAUTHORITY!, join(home, '.Xauthority'));
  // All that the launcher may use, so no Node.
  mkdirSync(join(home, 'bin'));
  for (const tool of ['dirname', 'readlink']) symlinkSync(`/usr/bin/${tool}`, join(home, 'bin', tool));
  if (isRoot) run(['chown', '-hR', `${NOBODY}`, home]);
  env = { HOME: home, PATH: join(home, 'bin'), DISPLAY: process.env.DISPLAY!, XAUTHORITY: join(home, '.Xauthority') };
});

test('the command works without Node, and the desktop knows the file type', () => {
  expect(pausesBy('/usr/bin/stallsight')).toBe(PAUSES);
  expect(() => asUser('/usr/bin/stallsight', 'report', 'absent.log')).toThrow(expect.objectContaining({ status: 2 }));
  expect(readFileSync('/usr/share/mime/globs2', 'utf8')).toContain('application/x-stallsight:*.stallsight');
  expect(existsSync('/usr/share/icons/hicolor/512x512/apps/stallsight.png')).toBe(true);
});

test('the menu entry starts a sandboxed window for an ordinary user, who keeps a session', async () => {
  const entry = readFileSync('/usr/share/applications/stallsight.desktop', 'utf8');
  const starter = join(home, 'start');
  writeFileSync(starter, `#!/bin/sh\nexec ${AS_USER.join(' ')} ${/^Exec=(\S+) %F$/m.exec(entry)![1]} "$@"\n`);
  chmodSync(starter, 0o755);
  const app = await _electron.launch({ executablePath: starter, env, cwd: home, chromiumSandbox: true });
  try {
    const page = await app.firstWindow();
    await page.getByRole('button', { name: /A stall in all three views/ }).click();
    await expect(page.getByRole('region', { name: 'Lock contention', exact: true })).toContainText('db_tab');

    const [main, renderer] = await app.evaluate(({ BrowserWindow }) => [
      process.pid,
      BrowserWindow.getAllWindows()[0].webContents.getOSProcessId(),
    ]);
    const status = (pid: number, field: string) =>
      new RegExp(`^${field}:\\s+(.*)$`, 'm').exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1].split(/\s+/);
    expect(status(renderer, 'Uid')[0]).not.toBe('0');
    expect(status(renderer, 'Seccomp')).toEqual(['2']);
    expect(status(renderer, 'NSpid').length).toBeGreaterThan(status(main, 'NSpid').length);

    // The command hands a file to the window that is open.
    const session = join(home, 'shared.stallsight');
    asUser('/usr/bin/stallsight', 'report', log, '--save', session);
    asUser('/usr/bin/stallsight', session);
    await expect(page.getByRole('region', { name: 'GC pauses', exact: true })).toContainText(`${PAUSES} pauses`);

    await page.keyboard.press('m');
    await page.getByRole('dialog').getByRole('textbox').fill('Seen in the installed app');
    await page.keyboard.press('Enter');
    await expect
      .poll(() => JSON.parse(asUser('/usr/bin/stallsight', 'sessions', '--json')))
      .toContainEqual(expect.objectContaining({ name: 'gc.log' }));
  } finally {
    await app.close();
  }
});

test('removing the package keeps the sessions, which either package opens wherever it is unpacked', () => {
  purge();
  expect(['/opt/stallsight', '/usr/bin/stallsight'].filter((path) => existsSync(path))).toEqual([]);

  const [deb, archive] = [join(home, 'deb'), join(home, 'archive')];
  run(['dpkg-deb', '--extract', built('.deb'), deb]);
  mkdirSync(archive);
  run(['tar', '-xf', built('.tar.gz'), '--strip-components=1', '-C', archive]);
  for (const command of [join(deb, 'usr/bin/stallsight'), join(archive, 'stallsight')]) {
    const { path } = JSON.parse(asUser(command, 'sessions', '--json')).find(({ name }) => name === 'gc.log');
    const { runs, notes } = JSON.parse(asUser(command, 'report', '--json', path));
    expect([runs[0].pauses.count, notes[0].text]).toEqual([PAUSES, 'Seen in the installed app']);
  }
});
