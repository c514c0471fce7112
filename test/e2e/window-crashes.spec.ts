import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test as plainTest, type ElectronApplication, type Page } from '@playwright/test';
import { answerDialogs, launchApp } from '../support/app';
import { button, CHAIN, CHAIN_SECOND, command, drag, pauseLines, test, TREE } from '../support/window-test';

/** Longer than the window takes to hand its view to the engine. */
const VIEW_STORED_MS = 800;

async function enginePid(app: ElectronApplication): Promise<number> {
  const find = (): Promise<number | undefined> =>
    app.evaluate(({ app }) => app.getAppMetrics().find(({ name }) => name === 'Stallsight engine')?.pid);
  await expect.poll(find).toBeGreaterThan(0);
  return (await find())!;
}

async function killEngineAndExpect(app: ElectronApplication, page: Page, message: string | RegExp): Promise<void> {
  process.kill(await enginePid(app), 'SIGKILL');
  await expect(page.getByRole('alert')).toContainText(message);
  await button(page, 'Dismiss').click();
}

async function killWindow(app: ElectronApplication): Promise<void> {
  const pid = await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.getOSProcessId());
  process.kill(pid, 'SIGKILL');
  await expect
    .poll(() => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.getOSProcessId()))
    .not.toBe(pid);
}

/** Playwright gives up on a page that has crashed, so this asks through the main process. */
function windowText(app: ElectronApplication): Promise<string> {
  return app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    return webContents.isCrashed() || webContents.isLoading()
      ? ''
      : (webContents.executeJavaScript('document.body.innerText') as Promise<string>);
  });
}

function isRunning(pid: number): boolean {
  try {
    return !/^\d+ \(.*\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** Follows a command that prints three pauses and then waits, and gives the process id of its child. */
async function followSleeper(page: Page, folder: string): Promise<number> {
  const [log, pidFile] = [join(folder, 'printed.log'), join(folder, 'pid')];
  appendFileSync(log, pauseLines(0, 3));
  await command(page, 'follow command');
  await button(page, 'Any command').click();
  await page.getByRole('textbox', { name: 'Command' }).fill(`sleep 100 & echo $! > ${pidFile}; cat ${log}; wait`);
  await page.keyboard.press('Enter');
  await expect(page.getByTestId('pause-count')).toHaveText('3');
  await expect(page.getByRole('dialog')).toBeHidden();
  const pid = Number(readFileSync(pidFile, 'utf8'));
  expect(isRunning(pid)).toBe(true);
  return pid;
}

test('a session that was only viewed comes back with its view, until it has seen three crashes in a row', async ({
  launched: { app },
  page,
  open,
}) => {
  await open(TREE);
  await app.evaluate(({ clipboard }, text) => clipboard.writeText(text), pauseLines(0, 3));
  await page.keyboard.press('ControlOrMeta+v');
  await expect(page.getByTestId('pause-count')).toHaveText('3');
  await answerDialogs(app, { open: [CHAIN] });
  await command(page, 'add another run');
  await expect(page.getByTestId('pause-count')).toHaveText('6');
  await drag(page, 'pauses', CHAIN_SECOND + 400, CHAIN_SECOND + 475);
  await page.keyboard.press('2');
  await page.waitForTimeout(VIEW_STORED_MS);

  for (let crash = 1; crash <= 2; crash++) {
    await killEngineAndExpect(app, page, 'Your session is back.');
    await expect(page.getByTestId('pause-count')).toHaveText('2');
    await expect(page.getByTestId('locks-headline')).toBeHidden();
    await expect(page.getByRole('complementary', { name: 'Runs and notes' })).toContainText(/tree.*Pasted text.*chain/);
    await expect(page.getByTestId('storage')).toHaveText('Viewing only');
  }
  await killEngineAndExpect(app, page, /was not reopened.*three times in a row/);
  await open(CHAIN);
  await expect(page.getByTestId('pause-count')).toHaveText('6');
});

test('a viewed log that has gone by the time of the crash is named', async ({ launched, page, open, write }) => {
  const log = write('gone.log', pauseLines(0, 3));
  await open(log);
  rmSync(log);
  await killEngineAndExpect(launched.app, page, /was not reopened.*gone\.log/);
});

test('a recording comes back stopped, and its command has ended with the engine', async ({ launched, page }) => {
  const child = await followSleeper(page, launched.home);
  await killEngineAndExpect(launched.app, page, 'no longer recording');
  await expect(page.getByTestId('pause-count')).toHaveText('3');
  await expect(page.getByRole('note', { name: 'Resume' })).toContainText('sleep 100');
  await expect.poll(() => isRunning(child)).toBe(false);
  expect(Number(readFileSync(join(launched.home, 'pid'), 'utf8'))).toBe(child);
});

test('a recording that cannot be written stops with a message, and resumes', async ({
  launched,
  page,
  open,
  write,
}) => {
  const log = write('gc.log', pauseLines(0, 3));
  await open(log);
  await button(page, 'Follow').click();
  await expect(page.getByTestId('storage')).toHaveText('Saved');
  // A limit on the size of files stands in for a full disk.
  const pid = await enginePid(launched.app);
  const limitFiles = (bytes: string): unknown => execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
  limitFiles('1');
  appendFileSync(log, pauseLines(3, 8));
  await expect(page.getByRole('alert').filter({ hasText: 'Recording has stopped' })).toContainText('cannot be written');
  await expect(page.getByTestId('pause-count')).toHaveText('3');
  limitFiles('unlimited');
  await button(page, 'Resume').click();
  await expect(page.getByTestId('pause-count')).toHaveText('8');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

plainTest('a crashed window comes back with its view, and asks before a crash loop', async () => {
  const { app, page } = await launchApp({ args: [CHAIN], size: [1280, 720] });
  await expect(page.getByTestId('pause-count')).toHaveText('6');
  await drag(page, 'pauses', CHAIN_SECOND + 400, CHAIN_SECOND + 475);
  await page.waitForTimeout(VIEW_STORED_MS);
  await app.evaluate(({ dialog }) => {
    dialog.showMessageBox = () => Promise.resolve({ response: 1, checkboxChecked: false });
  });
  for (let crash = 1; crash <= 2; crash++) {
    await killWindow(app);
    await expect.poll(() => windowText(app)).toMatch(/max 26\.3 ms[^]*The window crashed/);
  }
  await killWindow(app);
  await expect.poll(() => windowText(app)).toContain('Drop logs here');
  await app.close();
});

for (const ending of ['quit', 'SIGTERM', 'SIGKILL'] as const) {
  plainTest(`a command ends with the app: ${ending}`, async () => {
    const { app, page, home } = await launchApp();
    await page.getByText('Drop logs here').waitFor();
    const child = await followSleeper(page, home);
    const pids = await app.evaluate(({ app }) => app.getAppMetrics().map(({ pid }) => pid));
    if (ending === 'quit') await app.close();
    else process.kill(await app.evaluate(() => process.pid), ending);
    await expect.poll(() => [child, ...pids].filter(isRunning)).toEqual([]);
  });
}
