import { appendFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { answerDialogs, launchApp } from '../support/app';
import { pauseLine } from '../support/jvm-logs';
import { scratchFolder } from '../support/scratch';
import { pauseCount } from '../support/window';

/** Made-up lines. Like `pauseLine`, each ends at second `id + 1`. */
const fullLine = (id: number, cause: string, ms: number) =>
  `[${id + 1}.000s][info][gc] GC(${id}) Pause Full (${cause}) 90M->10M(96M) ${ms}.000ms\n`;
const calmLines = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, at) => pauseLine(from + at)).join('');

test('a leak is one incident, which leads to its lines, and findings follow the selection', async () => {
  const { app, page } = await launchApp({
    args: [resolve(import.meta.dirname, '../fixtures/findings/leak-g1.log.gz')],
    size: [1600, 960],
  });
  const pane = page.getByRole('region', { name: 'Findings' });
  await expect(pane.getByTestId('incident')).toHaveCount(1);
  await expect(pane.getByRole('heading', { level: 4 })).toHaveText(['The live set keeps rising']);
  await expect(pane.getByTestId('stalled-stopped')).toContainText('237 ms');

  const spiral = pane.getByTestId('finding-full-gc-spiral');
  await spiral.locator('summary').click();
  await spiral.getByRole('button', { name: 'Show where it was worst' }).click();
  await expect(pane).toContainText('Findings in the selection');
  await expect(page.getByText('leak-g1.log.gz, line 328').or(page.getByText('leak-g1.log, line 328'))).toBeVisible();

  const chart = (await page.getByTestId('chart-pauses').boundingBox())!;
  await page.keyboard.press('Escape');
  await page.mouse.move(chart.x + chart.width * 0.15, chart.y + 40);
  await page.mouse.down();
  await page.mouse.move(chart.x + chart.width * 0.35, chart.y + 40, { steps: 4 });
  await page.mouse.up();
  await expect(pane.getByTestId('incident')).toHaveCount(0);
  await expect(pane.getByTestId('stalled-stopped')).not.toContainText('237 ms');
  await pane.getByRole('button', { name: 'Clear the selection' }).click();
  await expect(pane.getByTestId('incident')).toHaveCount(1);
  await app.close();
});

test('a live run notifies once of a new severe finding, also while frozen, and E steps through all', async () => {
  const log = join(scratchFolder(), 'gc.log');
  writeFileSync(log, calmLines(0, 10) + fullLine(12, 'Heap Dump Initiated GC', 1900) + calmLines(13, 300));
  const { app, page } = await launchApp({ size: [1600, 960] });
  // The desktop's own notification area is out of a test's reach.
  await app.evaluate(({ Notification }) => {
    const shown: Electron.Notification[] = [];
    Object.assign(globalThis, { shown });
    Notification.prototype.show = function () {
      shown.push(this);
    };
  });
  type Spied = { shown: Electron.Notification[] };
  const titles = () => app.evaluate(() => (globalThis as unknown as Spied).shown.map(({ title }) => title));
  await answerDialogs(app, { open: [log] });
  await page.getByRole('button', { name: 'Follow a live log…' }).click();
  const pane = page.getByRole('region', { name: 'Findings' });
  await expect(pane.getByTestId('finding-tool-pause')).toHaveAttribute('data-status', 'found');

  appendFileSync(log, fullLine(302, 'System.gc()', 1200));
  await expect(pane.getByTestId('finding-explicit-gc')).toHaveAttribute('data-status', 'found');
  await expect.poll(titles).toEqual(['gc.log: System.gc() stops the service']);

  await page.keyboard.press('e');
  await expect(pane.getByRole('heading', { level: 4 })).toHaveText(['A heap dump stopped the service']);
  await page.keyboard.press('e');
  await expect(pane.getByRole('heading', { level: 4 })).toHaveText(['System.gc() stops the service']);
  await page.keyboard.press('Shift+E');
  await expect(pane.getByRole('heading', { level: 4 })).toHaveText(['A heap dump stopped the service']);
  expect(await pauseCount(page)).toBe(1);

  // The view is frozen on the first. More of the same is no news, and another cause is.
  const stop = (id: number, ns: number) =>
    `[${id + 1}.000s][info][safepoint] Safepoint "ThreadDump", Time since last: 1 ns, Reaching safepoint: 1000 ns, At safepoint: ${ns} ns, Total: ${ns + 1000} ns\n`;
  appendFileSync(log, fullLine(305, 'System.gc()', 1300) + calmLines(306, 500) + stop(502, 1.5e9));
  await expect
    .poll(titles)
    .toEqual(['gc.log: System.gc() stops the service', 'gc.log: ThreadDump stopped the VM for 1.5 s']);
  await app.evaluate(() => void (globalThis as unknown as Spied).shown[1].emit('click'));
  await expect(pane.getByRole('heading', { level: 4 })).toHaveText(['ThreadDump stopped the VM for 1.5 s']);
  await app.close();
});
