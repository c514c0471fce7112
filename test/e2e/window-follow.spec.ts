import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { answerDialogs } from '../support/app';
import { button, command, pauseLines, test, view } from '../support/window-test';

async function fillForm(page: Page, kind: string, fields: Record<string, string>): Promise<void> {
  if (!(await page.getByRole('dialog').isVisible())) await command(page, 'follow command');
  await button(page, kind).click();
  for (const [label, value] of Object.entries(fields))
    await page.getByRole('textbox', { name: new RegExp(`^${label}`) }).fill(value);
}

async function follow(page: Page, kind: string, fields: Record<string, string>): Promise<void> {
  await fillForm(page, kind, fields);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
}

test('the forms show what will run, and take no field for an option or for shell text', async ({ page }) => {
  const willRun = page.getByTestId('will-run');
  await fillForm(page, 'ssh', { Host: '-v', 'Log on that host': '/var/log/gc.log' });
  await expect(page.getByRole('dialog')).toContainText('must not begin with a dash');
  await expect(button(page, 'Follow')).toBeDisabled();
  await fillForm(page, 'ssh', { Host: 'deploy@shop1', Port: '2222' });
  await expect(willRun).toContainText(/^ssh .*2222.*deploy@shop1.*\/var\/log\/gc\.log/);
  await fillForm(page, 'ssh', { 'Key file': '~/.ssh/shop' });
  await expect(willRun).toContainText(join(homedir(), '.ssh/shop'));
  await fillForm(page, 'kubectl', { Pod: 'deployment/shop', Namespace: 'prod' });
  await expect(willRun).toContainText(/^kubectl (?=.*logs)(?=.*prod).*deployment\/shop/);
  await fillForm(page, 'docker', { Container: 'shop; date' });
  await expect(willRun).toContainText(/^docker logs .*'shop; date'/);
  await fillForm(page, 'journalctl', { Unit: 'shop.service' });
  await page.getByRole('checkbox').check();
  await expect(willRun).toContainText(/^journalctl (?=.*--user).*shop\.service/);

  await fillForm(page, 'Any command', { Command: 'echo no such pod >&2; exit 3' });
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('no such pod');
});

test('a pattern with no file yet and a failing command are followed side by side', async ({
  launched: { home },
  page,
  write,
}) => {
  const runs = page.getByRole('complementary', { name: 'Runs and notes' });
  await follow(page, 'File, folder or pattern', { Path: join(home, 'logs/gc-%p.log') });
  await expect(page.getByTestId('feed-notice')).toContainText('gc-%p.log');
  mkdirSync(join(home, 'logs'));
  writeFileSync(join(home, 'logs/gc-17.log'), pauseLines(0, 4));
  await expect(page.getByTestId('pause-count')).toHaveText('4');
  await expect(page.getByTestId('feed-notice')).toBeHidden();
  await expect(page.getByTestId('stored-size')).toHaveText(/[1-9][\d.]* (B|KiB)/);

  const [printed, cut] = [write('printed.log', pauseLines(0, 2)), join(home, 'cut')];
  await follow(page, 'Any command', {
    Command: `cat ${printed}; until [ -e ${cut} ]; do sleep 0.1; done; echo connection lost >&2; exit 1`,
  });
  await expect(page.getByTestId('pause-count')).toHaveText('2');
  writeFileSync(cut, '');
  await expect(page.getByTestId('feed-notice')).toContainText(/connection lost.*Trying again/);
  appendFileSync(printed, pauseLines(2, 3));
  await expect(page.getByTestId('pause-count')).toHaveText('3');
  await expect(page.getByRole('contentinfo')).toContainText(/\d restart/);

  appendFileSync(join(home, 'logs/gc-17.log'), pauseLines(4, 9));
  await runs.getByRole('button', { name: /^gc-%p.log live/ }).click();
  await expect(page.getByTestId('pause-count')).toHaveText('9');
});

test('a reopened recording runs nothing until asked, and a sent one has nothing to run', async ({
  launched: { app, home },
  page,
  open,
  write,
}) => {
  const [printed, starts, sent] = [
    write('printed.log', pauseLines(0, 2)),
    join(home, 'starts'),
    join(home, 's.stallsight'),
  ];
  const line = `printf x >> ${starts}; tail -n +1 -f ${printed}`;
  await follow(page, 'Any command', { Command: line });
  await expect(page.getByTestId('pause-count')).toHaveText('2');
  await answerDialogs(app, { save: sent });
  await button(page, 'Save').click();
  await expect.poll(() => existsSync(sent)).toBe(true);
  await button(page, 'Home').click();
  appendFileSync(printed, pauseLines(2, 5));

  const offer = page.getByRole('note', { name: 'Resume' });
  await open(sent);
  await expect(page.getByTestId('pause-count')).toHaveText('2');
  await expect(offer).toBeHidden();
  await button(page, 'Home').click();

  await view(page, 'Recent sessions').getByRole('button').click();
  await expect(offer.locator('code')).toHaveText(line);
  await expect(page.getByTestId('pause-count')).toHaveText('2');
  expect(readFileSync(starts, 'utf8')).toBe('x');
  await button(page, 'Resume').click();
  await expect(page.getByTestId('pause-count')).toHaveText('5');
  expect(readFileSync(starts, 'utf8')).toBe('xx');
});

test('the size in the library counts a log that joins a quiet live run', async ({ launched: { app }, page, write }) => {
  await follow(page, 'File, folder or pattern', { Path: write('short.log', pauseLines(0, 2)) });
  await expect(page.getByTestId('stored-size')).toHaveText(/^[\d.]+ (B|KiB) /);
  await answerDialogs(app, { open: [write('long.log', pauseLines(100, 20_000))] });
  await button(page, 'Add to this run…').click();
  await expect(page.getByTestId('stored-size')).toHaveText(/^1\.\d+ MiB /);
});
