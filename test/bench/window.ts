import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, type Page } from '@playwright/test';
import { answerDialogs, launchApp, type App } from '../support/app';
import { pauseLine, pauseLines } from '../support/jvm-logs';
import { scratchFolder } from '../support/scratch';
import { logs } from './logs';
import { median, percentile } from './timing';

const SIZE: [number, number] = [1600, 960];
const ms = (value: number) => `${value.toFixed(0)} ms`;

/** Times the real window: starting, opening, panning, selecting and following. */
export async function measureWindow(folder: string): Promise<void> {
  const results = {
    ...(await starting()),
    ...(await opening(logs.gigabyte(folder))),
    ...(await panning(logs.plain(folder))),
    ...(await following()),
  };
  for (const [name, value] of Object.entries(results)) console.log(`${name}: ${value}`);
}

async function starting(): Promise<Record<string, string>> {
  const times: number[] = [];
  for (let round = 0; round < 3; round++) {
    const start = performance.now();
    const { app, page } = await launchApp();
    await page.getByText('Drop logs here').waitFor();
    times.push(performance.now() - start);
    await app.close();
  }
  return { 'Start to usable window': ms(median(times)) };
}

async function open(path: string, button = 'Open logs…'): Promise<App & { openedAt: number }> {
  const launched = await launchApp({ size: SIZE });
  await answerDialogs(launched.app, { open: [path] });
  await launched.page.getByRole('button', { name: button }).click();
  return { ...launched, openedAt: performance.now() };
}

/** Gives the time between frames while `during` runs. As text, because the page lacks the compiler's helpers. */
async function frameTimes(page: Page, during: () => Promise<void>): Promise<number[]> {
  await page.evaluate(
    'globalThis.frames_ = []; (function tick(now) { if (now) frames_.push(now); globalThis.tick_ = requestAnimationFrame(tick); })()',
  );
  await during();
  const frames = await page.evaluate<number[]>('cancelAnimationFrame(tick_), frames_');
  return frames.slice(1).map((time, index) => time - frames[index]);
}

async function opening(path: string): Promise<Record<string, string>> {
  const { app, page, openedAt } = await open(path);
  let firstCharts = 0;
  const frames = await frameTimes(page, async () => {
    await page.locator('[data-testid=chart-pauses][data-to]').waitFor();
    firstCharts = performance.now() - openedAt;
    await page.getByTestId('progress').waitFor();
    await page.getByTestId('progress').waitFor({ state: 'hidden', timeout: 120_000 });
  });
  const all = performance.now() - openedAt;
  await app.close();
  return {
    '1 GB: first charts': ms(firstCharts),
    '1 GB: all read': ms(all),
    '1 GB: p95 and longest frame meanwhile': `${ms(percentile(frames, 0.95))}, ${ms(Math.max(...frames))}`,
  };
}

async function panning(path: string): Promise<Record<string, string>> {
  const { app, page } = await open(path);
  await expect(page.getByTestId('pause-count')).toHaveText(/^1,0\d\d,\d{3}$/, { timeout: 60_000 });
  await page.getByTestId('progress').waitFor({ state: 'hidden' });
  const frames = await frameTimes(page, async () => {
    for (const key of 'wwaaddss'.repeat(15)) await page.keyboard.press(key, { delay: 16 });
  });

  const answers: number[] = [];
  for (const key of '0' + 'w0'.repeat(10)) {
    await sleep(300);
    answers.push(await untilCountChanges(page, () => page.keyboard.press(key)).catch(() => 0));
  }
  await app.close();
  return {
    'A million pauses: p95 frame of pan and zoom': ms(percentile(frames, 0.95)),
    'A million pauses: key to figures, p95': ms(percentile(answers, 0.95)),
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

  const share = await quietShare(app);
  await app.close();
  return {
    'Live, after 500,000 pauses: line written to frame drawn, p95': ms(percentile(delays, 0.95)),
    'A quiet log: CPU of all processes': `${(share * 100).toFixed(1)}% of a core`,
  };
}
