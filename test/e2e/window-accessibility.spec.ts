import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { answerDialogs } from '../support/app';
import { button, CHAIN, command, fixture, test, TREE } from '../support/window-test';

/** Checks what is on show, in both themes. It goes on after a finding, so that one run lists them all. */
async function check(page: Page, screen: string): Promise<void> {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    // Electron cannot open the second page that axe otherwise works in.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    // All else is inert behind a dialog.
    if (await page.getByRole('dialog').isVisible()) axe.include('dialog');
    // Only colours differ between the themes.
    const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
    const findings = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
    expect.soft(findings, `${screen}, ${colorScheme}`).toEqual([]);
  }
}

async function checkDialog(page: Page, words: string): Promise<void> {
  await command(page, words);
  await page.getByRole('dialog').waitFor();
  await check(page, words);
  await page.keyboard.press('Escape');
}

test('axe finds nothing serious in the start page, a run and the dialogs', async ({ launched, page, open }) => {
  await page.getByRole('region', { name: 'Recorded examples' }).waitFor();
  await check(page, 'start');
  await open(CHAIN);
  await page.keyboard.press('e');
  await expect(page.getByTestId('selection').first()).toBeVisible();
  await check(page, 'run');
  await checkDialog(page, 'add a note');
  await page.getByRole('textbox', { name: 'Session name' }).fill('Kept');
  await page.keyboard.press('Enter');
  for (const words of ['library', 'list the keys', 'attach']) await checkDialog(page, words);
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('dialog').waitFor();
  await check(page, 'palette');

  await command(page, 'follow pattern');
  await page.getByRole('textbox', { name: 'Host', exact: true }).fill('-');
  await check(page, 'follow');
  await button(page, 'File, folder or pattern').click();
  await page.getByRole('textbox', { name: 'Path' }).fill(join(launched.home, 'gc.log'));
  await page.keyboard.press('Enter');
  await page.getByTestId('feed-notice').waitFor();
  await button(page, 'Export').click();
  await check(page, 'waiting for a file');
});

test('axe finds nothing serious in the panels', async ({ page, open }) => {
  const panels = {
    'jfr/jdk21-g1.jfr': ['Flame graph', 'Regions'],
    'threads/jdk21.txt': [],
    'fprof/otp25-preempted.analysis': [],
    'perf/perf-stat-interval.txt': [],
    'sched/otp25-backlog.msacc.txt': [],
  };
  for (const [path, labels] of Object.entries(panels)) {
    await open(fixture(path));
    for (const label of labels) await page.locator(`select:has(option:text-is("${label}"))`).selectOption({ label });
    await check(page, path);
    await button(page, 'Home').click();
  }
});

test('axe finds nothing serious in a comparison and a fleet', async ({ launched: { app }, page }) => {
  await page.getByRole('button', { name: 'Compare runs…' }).click();
  await check(page, 'choosing sides');
  for (const [side, log] of Object.entries({ baseline: TREE, candidate: CHAIN })) {
    await answerDialogs(app, { open: [log] });
    await button(page, `Open ${side} logs…`).click();
  }
  await page.getByRole('table').first().waitFor();
  await check(page, 'differences');
  await page.getByRole('button', { name: /^Charts|Three views/ }).click();
  await page.locator('[data-from]').first().waitFor();
  await check(page, 'compared charts');

  await button(page, 'Home').click();
  await answerDialogs(app, { open: [fixture('task-queues')] });
  await page.getByRole('button', { name: 'Open a fleet…' }).click();
  await page.locator('canvas').first().waitFor();
  await check(page, 'fleet');
});
