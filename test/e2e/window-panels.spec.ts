import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { launchApp, projectRoot, type App } from '../support/app';

// Expected figures come from the fixtures' READMEs and their own lines.

const test = base.extend<{ show: (...fixtures: string[]) => Promise<Page> }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  show: async ({}, provide) => {
    const opened: App[] = [];
    const faults: Error[] = [];
    await provide(async (...fixtures) => {
      const args = fixtures.map((path) => resolve(projectRoot, 'test/fixtures', path));
      const launched = await launchApp({ args, size: [1280, 720] });
      opened.push(launched);
      launched.page.on('pageerror', (fault) => faults.push(fault));
      return launched.page;
    });
    for (const { app } of opened) await app.close();
    expect(faults).toEqual([]);
  },
});

const region = (page: Page, name: string): Locator => page.getByRole('region', { name, exact: true });
const markedLine = (page: Page): Locator => region(page, 'Raw log').locator('[aria-current=true]');
const widthOf = async (element: Locator): Promise<number> => (await element.boundingBox())?.width ?? 0;

/** Between two shares of a chart's width. */
async function select(page: Page, view: string, from: number, to: number): Promise<void> {
  const chart = page.getByTestId(`chart-${view}`).and(page.locator('[data-from]'));
  const width = await widthOf(chart);
  await chart.hover({ position: { x: width * from, y: 30 } });
  await page.mouse.down();
  await chart.hover({ position: { x: width * to, y: 30 } });
  await page.mouse.up();
}

test('a recording that is large enough for a second thread gives the same figures', async ({ show }) => {
  // Copies of a chunk count once.
  const path = join(mkdtempSync(join(tmpdir(), 'stallsight-')), 'large.jfr');
  writeFileSync(
    path,
    Buffer.concat(Array(600).fill(readFileSync(join(projectRoot, 'test/fixtures/jfr/jdk21-g1.jfr')))),
  );
  const page = await show(path);
  await expect(page.getByTestId('locks-headline')).toContainText(/1\.44 s.*214 waits over 1 ms/);
  await expect(page.getByTestId('progress')).toBeHidden();
  await expect(page.getByRole('alert')).toBeHidden();
  rmSync(path);
});

test('a recording ranks its locks, and a lock opens its longest wait', async ({ show }) => {
  const page = await show('jfr/jdk21-g1.jfr');
  const locks = region(page, 'Lock contention');
  // 122 monitor waits and 92 parks, of 990 and 454 ms.
  await expect(page.getByTestId('locks-headline')).toContainText(/^0\.\d\d threads.*1\.44 s.*214 waits over 1 ms/);
  await expect(page.getByTestId('locks-headline')).toContainText(/inside GC pauses.*1 × pinned/);
  await expect(locks.getByRole('row').nth(1)).toContainText('Locks$PriceCache');
  await expect(locks.getByRole('row').nth(2)).toContainText(/lookup:15 · previous owner pricing-/);
  await expect(locks.getByRole('note')).toContainText(/virtual thread/i);
  await locks.getByRole('button', { name: 'Locks$PriceCache' }).click();
  await expect(page.getByRole('list', { name: 'Stack' }).getByRole('listitem').first()).toContainText('lookup:15');
  await expect(markedLine(page)).toContainText('JavaMonitorEnter');

  const plots = await Promise.all(
    ['locks', 'pauses', 'queues'].map((view) => page.getByTestId(`chart-${view}`).boundingBox()),
  );
  expect(new Set(plots.map((plot) => `${plot?.y} ${plot?.height}`)).size).toBe(1);
});

test('the flame graph zooms, and follows the selection', async ({ show }) => {
  const page = await show('jfr/jdk21-g1.jfr');
  await page.getByLabel('Lock chart').selectOption({ label: 'Flame graph' });
  const graph = page.getByRole('group', { name: 'Flame graph' });
  const all = graph.getByRole('button', { name: /^All waiting/ });
  const ledger = graph.getByRole('button', { name: /Ledger\.post/ });
  await expect(all).toContainText('1.44 s');
  await ledger.hover();
  await expect(page.getByRole('tooltip')).toContainText(/Ledger\.post.*Of all waiting/);
  await ledger.click();
  await expect.poll(() => widthOf(ledger)).toBe(await widthOf(all));
  await page.getByRole('button', { name: 'Reset zoom' }).click();
  await expect(graph.getByRole('button', { name: /^Locks\$PriceCache,/ })).toBeVisible();
  await select(page, 'pauses', 0.3, 0.4);
  await expect(all).toContainText(/ \d+ ms/);
});

test('the region map shares the crosshair and the selection', async ({ show }) => {
  const page = await show('jfr/jdk17-shenandoah.jfr');
  await page.getByLabel('Chart', { exact: true }).selectOption({ label: 'Regions' });
  await expect(page.getByTestId('pauses-headline')).toContainText('256 regions');
  await expect(page.getByRole('table', { name: 'By pause' })).toContainText('Final Mark');
  const whole = await page.getByTestId('pauses-headline').innerText();
  await select(page, 'pauses', 0.4, 0.6);
  await expect(page.getByTestId('pauses-headline')).not.toHaveText(whole, { useInnerText: true });
  for (const guide of ['selection', 'crosshair'])
    await expect(page.getByTestId('chart-locks').getByTestId(guide)).toBeVisible();
  await page.getByTestId('chart-pauses').hover();
  await expect(page.getByRole('tooltip')).toContainText(/region \d+.*Regular/);
});

test('a thread dump opens on its deadlocks, marked as samples', async ({ show }) => {
  const page = await show('threads/jdk21.txt');
  const locks = region(page, 'Lock contention');
  await expect(locks.getByText('samples', { exact: true })).toBeVisible();
  await expect(locks.getByRole('article', { name: 'Deadlock', exact: true })).toHaveCount(2);
  await expect(locks).toContainText('monitor-a waits at Deadlock.hold:75 for Deadlock$Account, held by monitor-b');
  await locks.getByRole('button', { name: 'monitor-a' }).first().click();
  await expect(markedLine(page)).toContainText('"monitor-a"');
  expect(await widthOf(locks)).toBeGreaterThan(700);
});

test('a cache line shows who reads and writes which bytes', async ({ show }) => {
  const report = join(mkdtempSync(join(tmpdir(), 'stallsight-c2c-')), 'c2c.txt');
  // Made up, in the layout of perf 6.1.
  writeFileSync(
    report,
    `#   Num  RmtHitm  LclHitm   L1 Hit  L1 Miss      N/A   Offset  Node  PA cnt   Code address  rmt hitm
  ----------------------------------------------------------------------
      0        0      200       50        0        0      0x7f0000001040
  ----------------------------------------------------------------------
     0.00%    0.00%  100.00%    0.00%    0.00%   0x0    0   1   0x401000   0   90   80   70   2  [.] count<b>  shop  shop.c:12   0
     0.00%  100.00%    0.00%    0.00%    0.00%   0x20   0   1   0x401040   0   90   80   70   2  [.] limit     shop  shop.c:30   0
`,
  );
  const page = await show(report);
  const line = page.getByRole('article', { name: 'Cache line 0x7f0000001040' });
  await expect(line).toContainText('False sharing');
  await expect(line.getByRole('img')).toHaveAccessibleName('64 bytes, used at 0x00, 0x20');
  await expect(line).toContainText(/0x00none sampledcount<b> :1250.*0x20limit :30200none sampled/);
});

test('counters have totals and series, and what was not counted is not zero', async ({ show }) => {
  const page = await show('perf/perf-stat-interval.txt');
  await expect(page.getByRole('row', { name: /^context-switches/ })).toContainText('842');
  await expect(page.getByRole('row', { name: /^cycles/ })).toHaveText('cycles not counted––');
  await select(page, 'locks', 0.5, 0.6);
  await expect(page.getByRole('row', { name: /^context-switches/ })).not.toContainText('842');
});

test('a profile sorts its functions, walks their calls, and explains suspend', async ({ show }) => {
  const page = await show('fprof/otp25-contended.analysis');
  const functions = page.getByRole('table', { name: 'Function' });
  const callers = page.getByRole('table', { name: 'Callers' });
  await expect(page.getByTestId('queues-headline')).toContainText('19.5 s scheduled out in ets:select/2');
  await functions.getByRole('button', { name: 'Calls' }).click();
  await expect(functions.getByRole('row').nth(1)).toContainText('lists:sum/2');
  await callers.getByRole('button', { name: 'wl:get_values/1' }).click();
  await expect(callers).toContainText('cap:repeat/2');
  await page.getByLabel('Filter functions').fill('LISTS');
  await expect(functions.getByRole('rowheader')).toHaveCount(2);

  await expect(page.getByTestId('finding-scheduled-out')).toHaveAttribute('data-status', 'found');
  await expect(page.getByTestId('finding-lock-contention')).toHaveAttribute('data-status', 'unchecked');
  await page.getByRole('button', { name: 'Hide the findings' }).click();
  await expect(region(page, 'Findings')).toBeHidden();
});

test('an Erlang node has stops by process and schedulers, and no stopped share', async ({ show }) => {
  const page = await show('sched/otp25-sysmon.logger.log', 'sched/otp25-backlog.msacc.txt');
  await expect(page.getByTestId('pauses-headline')).toContainText(/166 ms longest, of one process.*17 × Long GC/);
  await expect(page.getByTestId('pauses-headline')).not.toContainText(/%|stopped/);
  await expect(page.getByRole('table', { name: 'By process' })).toContainText('<0.319.0>');
  await expect(page.getByTestId('queues-headline')).toContainText('100.0% of scheduler time busy');
  await expect(region(page, 'Task queues').getByRole('table', { name: /^Microstates/ })).toContainText('Running code');
});

test('a finding selects where it was worst', async ({ show }) => {
  const page = await show('lcnt/periodic-cleared.log');
  await page.getByTestId('finding-lock-contention').getByRole('button').click();
  await expect(page.getByTestId('chart-locks').getByTestId('selection')).toBeVisible();
  await expect(region(page, 'Findings')).toContainText('Findings in the selection');
});
