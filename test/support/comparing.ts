import type { Locator, Page } from '@playwright/test';
import { answerDialogs, type App } from './app';
import { button } from './window-test';

/** From the start page to a verdict. Each path is one run. */
export async function openSides({ app, page }: App, baseline: string[], candidate: string[]): Promise<void> {
  await page.getByRole('button', { name: 'Compare runs…' }).click();
  await answerDialogs(app, { open: baseline });
  await button(page, 'Open baseline logs…').click();
  await page.getByRole('list', { name: 'Runs of the baseline' }).getByRole('listitem').first().waitFor();
  await answerDialogs(app, { open: candidate });
  await button(page, 'Open candidate logs…').click();
  await page.getByTestId('verdict').waitFor();
}

/** By the metric's name in `compare --json`. */
export function metricRow(page: Page, name: string): Locator {
  return page.locator(`[data-metric="${name}"]`);
}
