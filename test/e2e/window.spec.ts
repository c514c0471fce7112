import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Locator, type Page } from '@playwright/test';
import { answerDialogs } from '../support/app';
import { VIEWS } from '../support/window';
import {
  button,
  CHAIN,
  CHAIN_SECOND,
  drag,
  drawnRange,
  fixture,
  pauseLine,
  pauseLines,
  pointAt,
  test,
  TREE,
  view,
} from '../support/window-test';

// Expected figures are read off the fixtures' own lines.

/** An lcnt log with a table for each 100 ms of the chain's run. Its counts fall, as only cleared ones can. */
function lockLog(lock: string): string {
  const table = (ms: number): string =>
    `${new Date(CHAIN_SECOND + ms).toISOString()}
   lock  id  #tries  #collisions  collisions [%]  time [us]  duration [%]
  ----- --- ------- ------------ --------------- ---------- -------------
 db_tab ${lock}    ${2000 - ms}          ${1000 - ms / 2}         50.0000     200000      200.0000\n\n`;
  return [300, 400, 500, 600].map(table).join('');
}

const currentLine = (page: Page): Locator => view(page, 'Raw log').locator('[aria-current=true]');

async function drop(page: Page, path: string, onto?: string): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  await devtools.send('Input.dispatchDragEvent', { type: 'dragEnter', x: 300, y: 60, data });
  const place = (onto && (await page.getByText(onto, { exact: true }).boundingBox())) || { x: 300, y: 60 };
  for (const type of ['dragOver', 'dragOver', 'drop'] as const) {
    await devtools.send('Input.dispatchDragEvent', { type, x: place.x + 5, y: place.y + 5, data });
  }
}

test('the three views share one crosshair, one selection and one range', async ({ page, open, write }) => {
  await open(CHAIN, write('lcnt.log', lockLog('carts')));
  await expect(page.getByTestId('pause-count')).toHaveText('6');
  await drag(page, 'locks', CHAIN_SECOND + 400, CHAIN_SECOND + 475);
  for (const name of VIEWS) {
    await expect(page.getByTestId(`chart-${name}`).getByTestId('selection')).toBeVisible();
    await expect(page.getByTestId(`chart-${name}`).getByTestId('crosshair')).toBeVisible();
  }
  await expect(page.getByTestId('pause-count')).toHaveText('2');
  await expect(page.getByTestId('pauses-headline')).toContainText('max 26.3 ms');
  await expect(page.getByTestId('queues-headline')).toContainText('2 jobs');
  await expect(view(page, 'GC pauses')).toContainText('selection');

  await page.keyboard.press('Enter');
  for (const name of VIEWS) await expect.poll(async () => (await drawnRange(page, name)).length).toBeCloseTo(75, -1);
  await expect(view(page, 'GC pauses')).toContainText('visible range');
  await page.keyboard.press('0');
  await expect(page.getByTestId('pause-count')).toHaveText('6');
});

test('keys zoom, pan, select, enlarge and list themselves', async ({ page, open }) => {
  await open(CHAIN);
  const whole = await drawnRange(page);
  await page.keyboard.press('w');
  await expect.poll(async () => (await drawnRange(page)).from).toBeGreaterThan(whole.from);
  for (const key of 'ddd') await page.keyboard.press(key);
  await expect.poll(async () => (await drawnRange(page)).to).toBeCloseTo(whole.to, 1);
  await page.getByTestId('chart-pauses').press('Shift+ArrowRight');
  await expect(page.getByTestId('selection').first()).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByTestId('selection').first()).toBeHidden();
  await page.keyboard.press('3');
  await expect(page.getByRole('heading', { level: 2 })).toHaveText(['Task queues']);
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Zoom to the selection');
});

test('every pause chart draws, also where a kind has no pause in range', async ({ page, open }) => {
  await open(fixture('jvm/jdk21-g1-debug.log'));
  for (const key of 'wwww') await page.keyboard.press(key);
  for (const label of ['Heap', 'Rates', 'Histogram', 'Percentiles', 'References', 'Safepoints', 'Pauses']) {
    const before = await page.getByTestId('chart-pauses').screenshot();
    await page.getByLabel('Chart', { exact: true }).selectOption({ label });
    await expect.poll(async () => before.equals(await page.getByTestId('chart-pauses').screenshot())).toBe(false);
  }
});

test('the drawer shows the longest pause, then the clicked one, beside its line', async ({ page, open }) => {
  await open(CHAIN);
  await expect(page.getByTestId('drawer')).toContainText('longest in the run');
  await expect(currentLine(page)).toContainText('38.038ms');
  await pointAt(page, 'pauses', CHAIN_SECOND + 463);
  await page.mouse.down();
  await page.mouse.up();
  await expect(currentLine(page)).toContainText('23.809ms');
  await expect(page.getByTestId('drawer')).not.toContainText('longest in');
  await page.keyboard.press('.');
  await expect(currentLine(page)).toContainText('26.138ms');
  await expect(currentLine(page)).toBeInViewport();
  await page.getByRole('list', { name: 'Phases' }).getByText('Merge Heap Roots').click();
  await expect(currentLine(page)).toContainText(/GC\(3\) +Merge Heap Roots/);
});

test('a long log scrolls to its end, searches, and lists its unread lines', async ({ page, open, write }) => {
  await open(write('gc.log', `${pauseLines(0, 300_000)}Order 17 shipped\n${pauseLine(300_000)}`));
  await view(page, 'Raw log').press('End');
  await expect(page.getByText('GC(300000) Pause')).toBeInViewport();
  await page.keyboard.press('Control+f');
  await page.keyboard.type('gc(123456)');
  await page.keyboard.press('Enter');
  await expect(page.getByTestId('log-place')).toHaveText('gc.log, line 123,457');
  await expect(currentLine(page).locator('mark')).toHaveText('GC(123456)');
  await page.keyboard.type('x');
  await page.keyboard.press('Enter');
  await expect(page.getByText('No match')).toBeVisible();
  await button(page, '1 unread').click();
  await view(page, 'Unread lines').getByText('Order 17 shipped').click();
  await expect(page.getByTestId('log-place')).toHaveText('gc.log, line 300,001');
});

test('a chain and a tree differ in their steals and in how full their lanes are', async ({ page, open }) => {
  const idleShare = async (): Promise<number> => parseFloat(await page.getByTestId('queues-headline').innerText());
  await open(CHAIN);
  // 31 of 1,131, and below 84 of 148.
  await expect(view(page, 'Task queues')).toContainText('2.7% success');
  expect(await idleShare()).toBeGreaterThan(35);
  await pointAt(page, 'queues', CHAIN_SECOND + 411);
  await expect(page.getByRole('tooltip')).toContainText(/w0.*100\.0%w1.* 0\.\d+%/);
  await button(page, 'Home').click();
  await open(TREE);
  await expect(view(page, 'Task queues')).toContainText('56.8% success');
  expect(await idleShare()).toBeLessThan(1);
});

test('pasted and dropped evidence opens where it is aimed', async ({ launched: { app }, page }) => {
  const runs = page.getByRole('complementary').locator('[aria-current]');
  await app.evaluate(({ clipboard }, text) => clipboard.writeText(text), pauseLines(0, 3));
  await page.keyboard.press('Control+v');
  await expect(page.getByTestId('pause-count')).toHaveText('3');
  await drop(page, CHAIN);
  await expect(page.getByTestId('pause-count')).toHaveText('6');
  await expect(runs).toHaveCount(2);
  await runs.first().click();
  await drop(page, fixture('lcnt/periodic-cleared.log'), 'Add to this run');
  await expect(page.getByTestId('locks-headline')).toBeVisible();
  await button(page, 'Line up the starts').click();
  for (const name of ['locks', 'pauses']) await expect(page.getByTestId(`chart-${name}`)).toBeVisible();
  await drop(page, TREE, 'Open as a new session');
  await expect(runs).toHaveCount(1);
});

test('an error names the file and leaves the session as it was', async ({ page, open, write }) => {
  await open(CHAIN);
  await drag(page, 'pauses', CHAIN_SECOND + 400, CHAIN_SECOND + 475);
  for (const target of ['Add another run', 'Open as a new session']) {
    await drop(page, write('notes.txt', 'Nothing of use\n'), target);
    await expect(page.getByRole('alert')).toContainText('notes.txt');
    await expect(page.getByTestId('pause-count')).toHaveText('2');
    await button(page, 'Dismiss').click();
    await expect(page.getByRole('alert')).toBeHidden();
  }
});

test('missing evidence is explained and never shown as zero', async ({ launched: { app }, page, open }) => {
  await open(fixture('jvm/jdk21-zgc-gc-only.log'));
  await expect(view(page, 'GC pauses')).toContainText('no pause lines');
  await expect(page.getByTestId('pause-count')).toHaveCount(0);
  await view(page, 'GC pauses').getByRole('button', { name: 'Copy' }).click();
  await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText())).toContain('-Xlog:gc*');
  await button(page, 'Home').click();
  await open(fixture('lcnt/none.conflicts-uncombined.txt'));
  await expect(view(page, 'Lock contention')).toContainText('untimed');
  await expect(view(page, 'Lock contention').getByRole('row').last()).toHaveText(/db_tab sessions6\.63 s157k97\.7%/);
  await expect(page.getByTestId('chart-locks')).toHaveCount(0);
});

test('markup in a log stays text', async ({ page, open, write }) => {
  const name = '<img src=x onerror=alert(1)>';
  await open(write('lcnt.log', lockLog(`'${name}'`)));
  await pointAt(page, 'locks', CHAIN_SECOND + 450);
  for (const place of [page.getByRole('tooltip'), view(page, 'Lock contention'), page.getByTestId('drawer')]) {
    await expect(place).toContainText(name);
  }
  await expect(page.locator('img')).toHaveCount(0);
});

test('a live view keeps its zoom, freezes when panned, and returns', async ({ page, open, write }) => {
  const log = write('gc.log', pauseLines(0, 20));
  await open(log);
  await button(page, 'Follow').click();
  await expect(button(page, 'Stop following')).toBeVisible();
  await page.keyboard.press('w');
  appendFileSync(log, pauseLines(20, 30));
  await expect.poll(async () => (await drawnRange(page)).to).toBeCloseTo(30_000, -1);
  const { length } = await drawnRange(page);
  expect(length).toBeLessThan(19_000);

  await page.keyboard.press('a');
  appendFileSync(log, pauseLines(30, 40));
  await expect(page.getByText('40 lines read')).toBeVisible();
  expect((await drawnRange(page)).to).toBeLessThanOrEqual(30_000);
  await button(page, 'Back to live').click();
  await expect.poll(async () => (await drawnRange(page)).to).toBeCloseTo(40_000, -1);
  expect((await drawnRange(page)).length).toBeCloseTo(length);
});

test('stacked views keep their rankings, until the time axis needs the room', async ({ page }) => {
  await page.getByRole('button', { name: 'A stall in all three views' }).click();
  const ranking = page.getByRole('table', { name: 'By kind' });
  const chartWidth = async () => (await page.getByTestId('chart-pauses').boundingBox())!.width;
  await expect(ranking).toBeVisible();
  await button(page, 'Stacked').click();
  await expect.poll(chartWidth).toBeGreaterThan(350);
  await expect(ranking).toBeVisible();

  await page.getByTestId('findings-button').click();
  await expect(ranking).toBeHidden();
  await expect.poll(chartWidth).toBeGreaterThan(350);
  await page.getByTestId('findings-button').click();
  await expect(ranking).toBeVisible();
});

test('a note can be edited, and keeps the session, which reopens with its view', async ({
  launched: { app, home },
  page,
  open,
}) => {
  await open(CHAIN);
  await expect(page.getByTestId('storage')).toHaveText('Viewing only');
  await page.keyboard.press('m');
  await page.getByRole('textbox', { name: 'Note' }).fill('deploy');
  await page.keyboard.press('Enter');
  await expect(page.getByTestId('storage')).toHaveText('Saved');
  await button(page, 'Edit note').click();
  await page.getByRole('textbox', { name: 'Note' }).pressSequentially(' finished');
  await page.keyboard.press('Enter');
  await drag(page, 'queues', CHAIN_SECOND + 400, CHAIN_SECOND + 475);
  await answerDialogs(app, { save: join(home, 'sent.stallsight') });
  await button(page, 'Save').click();
  await expect(page.getByRole('status')).toContainText('No lines stayed out');

  await button(page, 'Home').click();
  await view(page, 'Recent sessions').getByRole('button').click();
  await expect(page.getByTestId('pause-count')).toHaveText('2');
  await expect(button(page, 'Note: deploy finished')).toBeVisible();
});
