import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, type Page } from '@playwright/test';
import { answerDialogs, launchApp, type App } from '../support/app';
import { pauseLine, pauseLines } from '../support/jvm-logs';
import { scratchFolder } from '../support/scratch';
import { freshInput } from './inputs';
import { recordingOf } from './jfr';
import { logs } from './logs';
import { frameTimes, panAndZoom, until, WINDOW_SIZE } from './page-timing';
import { median, percentile } from './timing';

const ms = (value: number) => `${value.toFixed(0)} ms`;

/** Times the real window at its limits: a log of 1 GB, the inputs with the most rows, and a long live log. */
export async function measureWindowLimits(folder: string): Promise<void> {
  const results = {
    ...(await opening((await freshInput(folder, 'g1', 1e9)).path)),
    ...(await panning('A million pauses', logs.plain(folder))),
    ...(await following()),
  };
  for (const name of ['lcnt', 'node-samples', 'restarts'] as const)
    Object.assign(results, await panning(`100 MB of ${name}`, (await freshInput(folder, name, 1e8)).path));
  Object.assign(results, await panning('50 MB of lock waits', recordingOf(folder, 'locks', 50)));
  for (const [name, value] of Object.entries(results)) console.log(`${name}: ${value}`);
}

async function open(path: string, button = 'Open logs…'): Promise<App & { openedAt: number }> {
  const launched = await launchApp({ size: WINDOW_SIZE });
  await answerDialogs(launched.app, { open: [path] });
  await launched.page.getByRole('button', { name: button }).click();
  return { ...launched, openedAt: performance.now() };
}

async function opening(path: string): Promise<Record<string, string>> {
  const rounds = [await openingOnce(path), await openingOnce(path), await openingOnce(path)];
  const frames = rounds.flatMap((round) => round.frames);
  return {
    '1 GB: first charts': ms(median(rounds.map((round) => round.firstCharts))),
    '1 GB: all read': ms(median(rounds.map((round) => round.all))),
    '1 GB: p95 and longest frame meanwhile': `${ms(percentile(frames, 0.95))}, ${ms(Math.max(...frames))}`,
  };
}

async function openingOnce(path: string) {
  const { app, page, openedAt } = await open(path);
  let firstCharts = 0;
  const frames = await frameTimes(page, async () => {
    await page.locator('[data-testid=chart-pauses][data-to]').waitFor();
    firstCharts = performance.now() - openedAt;
    await page.getByTestId('progress').waitFor();
    await until(page, "!document.querySelector('[data-testid=progress]')");
  });
  const all = performance.now() - openedAt;
  await app.close();
  return { firstCharts, all, frames };
}

async function panning(name: string, path: string): Promise<Record<string, string>> {
  const { app, page } = await open(path);
  await page.getByText('whole run', { exact: true }).first().waitFor();
  await page.getByTestId('progress').waitFor({ state: 'hidden' });
  await sleep(1000);
  const { frame, figures } = await panAndZoom(page, 16);
  await app.close();
  return {
    [`${name}: p95 frame of pan and zoom`]: ms(frame),
    [`${name}: key to figures, p95`]: ms(figures),
  };
}

/** From `act` to the frame after the pause count has changed. */
export async function untilCountChanges(page: Page, act: () => unknown): Promise<number> {
  await page.evaluate(`globalThis.changed_ = new Promise((resolve, reject) => {
    const read = () => document.querySelector('[data-testid=pause-count]')?.textContent;
    const before = read();
    const observer = new MutationObserver(() => {
      if (read() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(Date.now()));
    });
    observer.observe(document.body, { subtree: true, characterData: true, childList: true });
    setTimeout(reject, 3000);
  }), 0`);
  const start = Date.now();
  await act();
  return (await page.evaluate<number>('changed_')) - start;
}

/** The share of one core that all of the app's processes use, once they have settled. */
export async function quietShare(app: App['app']): Promise<number> {
  const QUIET_SECONDS = 15;
  const cpuSeconds = () =>
    app.evaluate(({ app }) => app.getAppMetrics().reduce((sum, { cpu }) => sum + (cpu.cumulativeCPUUsage ?? NaN), 0));
  await sleep(10_000);
  const before = await cpuSeconds();
  await sleep(QUIET_SECONDS * 1000);
  return ((await cpuSeconds()) - before) / QUIET_SECONDS;
}

async function following(): Promise<Record<string, string>> {
  const log = join(scratchFolder(), 'gc.log');
  const BACKLOG = 500_000;
  writeFileSync(log, pauseLines(BACKLOG));
  const { app, page } = await open(log, 'Follow a live log…');
  await expect(page.getByTestId('pause-count')).toHaveText('500,000', { timeout: 60_000 });

  const delays: number[] = [];
  for (let id = BACKLOG; id < BACKLOG + 40; id++) {
    await sleep(150 + (id % 7) * 20);
    delays.push(await untilCountChanges(page, () => appendFileSync(log, pauseLine(id))));
  }

  // V8 compacts each heap once after the work has ended, which falls in the first of these.
  const shares = [await quietShare(app), await quietShare(app)];
  const afterQuiet: number[] = [];
  for (let turn = 0; turn < 10; turn++) {
    afterQuiet.push(await untilCountChanges(page, () => appendFileSync(log, pauseLine(BACKLOG + 40 + turn))));
    await sleep(3200 + turn * 15);
  }
  await app.close();
  return {
    'Live, after 500,000 pauses: line written to frame drawn, p95': ms(percentile(delays, 0.95)),
    'The same, longest of ten lines that each end a quiet spell': ms(Math.max(...afterQuiet)),
    'A quiet log: CPU of all processes, from 10 s and from 35 s on': shares
      .map((share) => `${(share * 100).toFixed(1)}% of a core`)
      .join(', '),
  };
}
