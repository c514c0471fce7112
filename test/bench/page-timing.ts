// Times taken inside the page. Its code is given as text, because the page lacks the compiler's helpers.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { percentile } from './timing';

export const WINDOW_SIZE: [number, number] = [1600, 960];
/** It arrives with the figures, and says what range they are of. */
const SCOPE = "document.querySelector('section > header .scope')?.textContent";

/** A condition: the figures are no longer of the whole run, the visible range or the selection, as they are now. */
export async function changeOf(page: Page): Promise<string> {
  return `${SCOPE} !== ${JSON.stringify(await page.evaluate(SCOPE))}`;
}

/** Looks in each frame, where a locator soon looks only twice a second. */
export async function until(page: Page, done: string): Promise<void> {
  await page.evaluate(
    `new Promise(function look(resolve) { (${done}) ? resolve() : requestAnimationFrame(() => look(resolve)); })`,
  );
}

/** From the `event` that `act` causes to the end of the first frame in which the condition `done` holds. */
export async function timeTo(page: Page, event: string, done: string, act: () => Promise<void>): Promise<number> {
  await page.evaluate(`globalThis.timed_ = new Promise((resolve, reject) => addEventListener('${event}', ({ timeStamp }) => {
    const look = () => requestAnimationFrame(() => (${done}) ? setTimeout(() => resolve(performance.now() - timeStamp)) : look());
    look();
    setTimeout(reject, 20_000, new Error('This never came to hold: ' + ${JSON.stringify(done)}));
  }, { once: true, capture: true })), 0`);
  await act();
  return page.evaluate<number>('timed_');
}

/** Gives the time between frames while `during` runs. */
export async function frameTimes(page: Page, during: () => Promise<void>): Promise<number[]> {
  await page.evaluate(
    'globalThis.frames_ = []; (function tick(now) { if (now) frames_.push(now); globalThis.tick_ = requestAnimationFrame(tick); })()',
  );
  await during();
  const frames = await page.evaluate<number[]>('cancelAnimationFrame(tick_), frames_');
  return frames.slice(1).map((time, index) => time - frames[index]);
}

/** The p95 of the frames while keys pan and zoom, and that of the time from a single key to its figures. */
export async function panAndZoom(page: Page, turns: number): Promise<{ frame: number; figures: number }> {
  const frames = await frameTimes(page, async () => {
    for (const key of `${'wwaaddss'.repeat(turns)}0`) await page.keyboard.press(key, { delay: 16 });
  });
  const answers: number[] = [];
  await until(page, `${SCOPE} === 'whole run'`);
  for (const key of 'w0'.repeat(turns / 2)) {
    await sleep(300);
    answers.push(await timeTo(page, 'keydown', await changeOf(page), () => page.keyboard.press(key)));
  }
  return { frame: percentile(frames, 0.95), figures: percentile(answers, 0.95) };
}
