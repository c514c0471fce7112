import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, type ElectronApplication, type Page } from '@playwright/test';
import { answerDialogs, launchApp, projectRoot } from '../support/app';
import { button, CHAIN, CHAIN_SECOND, command, drag, fixture, pauseLines, test, view } from '../support/window-test';

const isEnabledInMenu = (app: ElectronApplication, id: string): Promise<boolean> =>
  app.evaluate(({ Menu }, id) => Menu.getApplicationMenu()!.getMenuItemById(id)!.enabled, id);

test('the palette, the menu and the keys offer the same commands, as far as they apply', async ({
  launched: { app },
  page,
  open,
}) => {
  await command(page, 'perfetto');
  await expect(page.getByText('Nothing matches.')).toBeVisible();
  await page.keyboard.press('Escape');
  expect(await isEnabledInMenu(app, 'export-trace')).toBe(false);

  await open(CHAIN);
  await expect.poll(() => isEnabledInMenu(app, 'export-trace')).toBe(true);
  await command(page, 'enlarge queues');
  await expect(page.getByTestId('pauses-headline')).toBeHidden();
  await app.evaluate(({ Menu }) => Menu.getApplicationMenu()!.getMenuItemById('enlarge-queues')!.click());
  await expect(page.getByTestId('pauses-headline')).toBeVisible();
  await command(page, 'search log');
  await expect(page.getByRole('searchbox', { name: 'Search the log' })).toBeFocused();
  await command(page, 'list keys');
  await expect(page.getByRole('dialog')).toContainText(/Command palette\s*Ctrl\+K/);
  await page.keyboard.press('Escape');
  await command(page, 'theme dark');
  await expect.poll(() => app.evaluate(({ nativeTheme }) => nativeTheme.shouldUseDarkColors)).toBe(true);
});

test('tables, views and ranges are exported', async ({ launched: { app, home }, page, open, write }) => {
  async function saved(name: string, act: () => Promise<void>): Promise<string> {
    await answerDialogs(app, { save: join(home, name) });
    await act();
    await expect(page.getByRole('status').filter({ hasText: `Saved ${name}` })).toBeVisible();
    return join(home, name);
  }
  const fromMenu = (title: string) => async (): Promise<void> => {
    await button(page, 'Export').click();
    await page.getByRole('button', { name: title }).click();
  };
  await open(CHAIN);
  await drag(page, 'pauses', CHAIN_SECOND + 400, CHAIN_SECOND + 475);
  await expect(page.getByTestId('pause-count')).toHaveText('2');

  // The longer of the two pauses took 26.3 ms, which is shown rounded.
  const kinds = readFileSync(await saved('kinds.csv', () => button(page, 'Export By kind as CSV').click()), 'utf8');
  expect(kinds).toMatch(/By kind,Count,Total \(ms\),Max \(ms\)\r?\n.*Young.*,2,50\.\d+,26\.\d{3}\r?\n$/);

  const png = readFileSync(await saved('view.png', () => button(page, 'Export GC pauses as PNG').click()));
  const box = (await view(page, 'GC pauses').boundingBox())!;
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([Math.round(box.width), Math.round(box.height)]);

  const report = readFileSync(await saved('report.html', fromMenu('HTML report')), 'utf8');
  expect(report).toContain('26.3 ms');
  expect(report).not.toContain('38 ms');
  const trace = readFileSync(await saved('trace.json', () => command(page, 'perfetto')), 'utf8');
  expect(JSON.parse(trace).traceEvents.length).toBeGreaterThan(2);
  expect(readdirSync(await saved('events', fromMenu('CSV files')))).toContain('pauses.csv');

  // A table shows 200 rows, and its file has them all.
  const locks = Array.from(
    { length: 250 },
    (_, index) => ` db_tab '=cmd(${index})' 1000 500 50.0000 ${index + 1}000 2.0000\n`,
  );
  await button(page, 'Home').click();
  await open(
    write(
      'lcnt.txt',
      ` lock id #tries #collisions collisions [%] time [us] duration [%]\n ----- --- ------- ------------ --------------- ---------- -------------\n${locks.join('')}`,
    ),
  );
  const lines = readFileSync(await saved('locks.csv', () => button(page, 'Export Lock as CSV').first().click()), 'utf8')
    .trim()
    .split(/\r?\n/);
  expect(lines).toHaveLength(251);
  expect(lines[1]).toMatch(/^db_tab,"?'=cmd\(249\)"?,250,1000,0\.5$/);
});

test('the library searches, renames, deletes and undoes', async ({ page, open, write }) => {
  for (const name of ['checkout', 'billing']) {
    await open(write(`${name}.log`, pauseLines(0, name.length)));
    await page.keyboard.press('m');
    await page.getByRole('textbox', { name: 'Note' }).fill(`after the ${name === 'billing' ? 'rollback' : 'deploy'}`);
    await page.keyboard.press('Enter');
    await expect(page.getByTestId('storage')).toHaveText('Saved');
    await button(page, 'Home').click();
  }
  await page.getByRole('button', { name: /^Library/ }).click();
  const dialog = page.getByRole('dialog');
  const total = page.getByTestId('library-total');
  await expect(total).toHaveText(/^2 sessions · [\d.]+ KiB$/);
  await dialog.getByRole('searchbox').fill('rollback');
  await expect(dialog.getByRole('listitem')).toHaveText([/^billing\.log1 run · 1 note · .* (B|KiB)$/]);
  await button(page, 'Rename billing.log').click();
  await page.keyboard.type('Billing on Friday');
  await page.keyboard.press('Enter');
  await dialog.getByRole('searchbox').clear();

  await button(page, 'Delete Billing on Friday').click();
  await expect(total).toContainText('1 session ');
  await button(page, 'Undo').click();
  await expect(total).toContainText('2 sessions');
  await button(page, 'Delete checkout.log').click();
  await button(page, 'Trash (1)').click();
  await button(page, 'Delete for good…').click();
  await button(page, 'Delete 1 session').click();
  await expect(total).toContainText('0 sessions');
  await page.keyboard.press('Escape');

  await expect(view(page, 'Recent sessions').getByRole('button')).toHaveText([/^Billing on Friday/]);
  await page.keyboard.press('ControlOrMeta+l');
  await dialog.getByRole('button', { name: /^Billing on Friday/ }).click();
  await expect(page.getByTestId('pause-count')).toHaveText('7');
});

test('a session file that the desktop hands over opens in the running window', async ({ launched, page }) => {
  const session = fixture('sessions/version-1.stallsight');
  const program = await launched.app.evaluate(() => process.execPath);
  const second = spawnSync(program, [projectRoot, '--no-sandbox', pathToFileURL(session).href], {
    env: { ...process.env, STALLSIGHT_HOME: launched.home },
    timeout: 30_000,
  });
  expect(second.status).toBe(0);
  await button(page, 'Home').click();
  await page.getByText('Drop logs here').waitFor();

  // As macOS does it.
  await launched.app.evaluate(({ app }, path) => app.emit('open-file', { preventDefault() {} }, path), session);
  await expect(page.getByTestId('log-place')).toBeVisible();
});

test('the window’s size, its panes and the recent files are remembered', async () => {
  const sizes = async (page: Page) => [
    await page.evaluate('`${innerWidth} × ${innerHeight}`'),
    Math.round((await page.getByRole('complementary', { name: 'Runs and notes' }).boundingBox())!.width),
  ];
  const first = await launchApp({ size: [1400, 800] });
  await answerDialogs(first.app, { open: [CHAIN] });
  await button(first.page, 'Open logs…').click();
  await expect.poll(() => sizes(first.page)).toEqual(['1400 × 800', 208]);
  await first.page.getByRole('separator').first().press('ArrowRight');
  await expect.poll(() => sizes(first.page)).not.toContain(208);
  const before = await sizes(first.page);
  await first.app.close();

  const { app, page } = await launchApp({ home: first.home });
  await page.getByText('Drop logs here').waitFor();
  await app.evaluate(({ Menu }) => {
    const file = Menu.getApplicationMenu()!.items.find(({ label }) => label === '&File')!;
    file.submenu!.items.find(({ label }) => label === 'Open recent')!.submenu!.items[0].click();
  });
  await expect(page.getByTestId('pause-count')).toHaveText('6');
  await expect.poll(() => sizes(page)).toEqual(before);
  await app.close();
});
