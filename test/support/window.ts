import { expect, type Page } from '@playwright/test';

export const VIEWS = ['locks', 'pauses', 'queues'];

export async function pauseCount(page: Page): Promise<number> {
  return Number((await page.getByTestId('pause-count').innerText()).replaceAll(',', ''));
}

export function headlines(page: Page): Promise<string[]> {
  return Promise.all(VIEWS.map((view) => page.getByTestId(`${view}-headline`).innerText()));
}

/** Waits until the charts of all three views have moved on to newer evidence. */
export async function expectAllViewsLive(page: Page): Promise<void> {
  for (const view of VIEWS) {
    const chart = page.getByTestId(`chart-${view}`).and(page.locator('[data-to]'));
    await expect(chart).not.toHaveAttribute('data-to', (await chart.getAttribute('data-to'))!);
  }
}
