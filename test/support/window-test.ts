import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { answerDialogs, launchApp, projectRoot, type App } from './app';

export const fixture = (path: string): string => join(projectRoot, 'test/fixtures', path);
export const CHAIN = fixture('task-queues/jdk25-g1-chain.log');
export const TREE = fixture('task-queues/jdk25-g1-tree.log');

/** The chain's six pauses end at 357, 411, 463, 516, 569 and 626 ms past this. */
export const CHAIN_SECOND = Date.parse('2027-01-02T15:40:26Z');

/** A window of its own on the start page. A fault in the page fails the test. */
export const test = base.extend<{
  executablePath: string | undefined;
  env: Record<string, string>;
  launched: App;
  open: (...paths: string[]) => Promise<void>;
  write: (name: string, text: string) => string;
}>({
  executablePath: [undefined, { option: true }],
  env: {},
  launched: async ({ executablePath, env }, provide) => {
    const launched = await launchApp({ size: [1280, 720], executablePath, env });
    const faults: Error[] = [];
    launched.page.on('pageerror', (fault) => faults.push(fault));
    await launched.page.getByText('Drop logs here').waitFor();
    await provide(launched);
    await launched.app.close();
    expect(faults).toEqual([]);
  },
  page: ({ launched }, provide) => provide(launched.page),
  open: ({ launched: { app, page } }, provide) =>
    provide(async (...paths) => {
      await answerDialogs(app, { open: paths });
      await page.getByRole('button', { name: 'Open logs…' }).click();
      await page.getByTestId('log-place').waitFor();
      await expect(page.getByTestId('progress')).toBeHidden();
    }),
  write: ({ launched }, provide) =>
    provide((name, text) => {
      writeFileSync(join(launched.home, name), text);
      return join(launched.home, name);
    }),
});

export const pauseLine = (index: number): string =>
  `[${index + 1}.000s][info][gc] GC(${index}) Pause Young (Normal) (G1 Evacuation Pause) 9M->1M(20M) 5.000ms\n`;
export const pauseLines = (from: number, to: number): string =>
  Array.from({ length: to - from }, (_, index) => pauseLine(from + index)).join('');

export const view = (page: Page, name: string): Locator => page.getByRole('region', { name, exact: true });
export const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true });

export async function drawnRange(page: Page, name = 'pauses'): Promise<{ from: number; to: number; length: number }> {
  const chart = page.getByTestId(`chart-${name}`).and(page.locator('[data-from]'));
  const [from, to] = await chart.evaluate(({ dataset }: { dataset: Record<string, unknown> }) => [
    Number(dataset.from),
    Number(dataset.to),
  ]);
  return { from, to, length: to - from };
}

export async function pointAt(page: Page, name: string, time: number): Promise<void> {
  const { from, length } = await drawnRange(page, name);
  const box = await page.getByTestId(`chart-${name}`).boundingBox();
  if (box) await page.mouse.move(box.x + ((time - from) / length) * box.width, box.y + box.height / 2, { steps: 3 });
}

export async function drag(page: Page, name: string, from: number, to: number): Promise<void> {
  await pointAt(page, name, from);
  await page.mouse.down();
  await pointAt(page, name, to);
  await page.mouse.up();
}

/** Runs the first command that the palette offers for these words. */
export async function command(page: Page, words: string): Promise<void> {
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox', { name: 'Find a command' }).fill(words);
  await page.keyboard.press('Enter');
}
