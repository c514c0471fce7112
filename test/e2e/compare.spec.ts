import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { answerDialogs, launchApp } from '../support/app';
import { metricRow, openSides } from '../support/comparing';
import { button, drag, drawnRange, pointAt, test } from '../support/window-test';

/** Made up: a pause each second, within 4% of what `msAt` gives. No two seeds give the same log. */
function madeUpLog(seed: number, msAt: (second: number) => number, seconds = 120): string {
  return Array.from({ length: seconds }, (_, id) => {
    const ms = (msAt(id) * (1 + 0.04 * Math.sin(id * 2.4 + seed))).toFixed(3);
    return `[${id + 1}.000s][info][gc] GC(${id}) Pause Young (Normal) (G1 Evacuation Pause) 9M->1M(96M) ${ms}ms\n`;
  }).join('');
}

const verdict = (page: Page) => page.getByTestId('verdict');
const top = (page: Page, side: string) => page.getByTestId(`chart-pauses-${side}`).getAttribute('data-top');

/** All that a comparison shows, on both of its tabs. It ends on the charts, where it must begin. */
async function everythingShown(page: Page) {
  await expect(page.getByTestId('pauses-candidate-headline')).toBeVisible();
  const range = await drawnRange(page, 'pauses-candidate');
  const [sidebar, charts] = [
    await page.getByRole('complementary').innerText(),
    await page.getByRole('main').innerText(),
  ];
  const run = await page.getByLabel('Candidate run').locator(':checked').innerText();
  await button(page, 'Differences').click();
  await page.getByTestId('chart-runs').waitFor();
  const table = await page.getByRole('table', { name: 'Differences' }).innerText();
  const margin = await page.getByLabel('Margin').inputValue();
  await button(page, 'Three views').click();
  return { range, sidebar, charts, run, table, margin };
}

test('a comparison with its note and view is unchanged after a restart, from the library and from a file', async ({
  launched,
  page,
  write,
}) => {
  const side = (name: string, ms: number) =>
    [1, 2, 3].map((run) =>
      write(
        `${name}-${run}.log`,
        madeUpLog(run, () => ms * (1 + (run - 2) / 100)),
      ),
    );
  await openSides(launched, side('old', 10), side('new', 20));
  await expect(verdict(page)).toHaveText('Worse');
  await expect(metricRow(page, 'pause-p50')).toContainText(/10 ms\s*20 ms\s*2\.00×\s*Worse/);

  await page.getByLabel('Margin').selectOption({ label: '±20%' });
  await metricRow(page, 'pause-p50').click();
  await expect(page.getByText('against a margin of ±20%')).toBeVisible();
  await button(page, 'Add a note').click();
  await page.getByLabel('Note', { exact: true }).fill('Doubled the young generation');
  await page.keyboard.press('Enter');
  await button(page, 'Three views').click();
  await page.getByLabel('Candidate run').selectOption({ label: 'new-3.log' });
  await drag(page, 'pauses-baseline', 30_000, 60_000);
  await button(page, 'Zoom to it').click();
  await expect(page.getByTestId('pauses-candidate-headline')).toContainText(/3[01] pauses/);
  await expect.poll(async () => (await drawnRange(page, 'pauses-candidate')).length).toBeLessThan(31_000);
  await expect(page.getByRole('main')).toContainText('visible range');
  await expect(page.getByRole('main').getByText('selection', { exact: true })).toHaveCount(0);
  const before = await everythingShown(page);
  expect(before.sidebar).toContain('Doubled the young generation');

  const file = join(launched.home, 'shared.stallsight');
  await answerDialogs(launched.app, { save: file });
  await button(page, 'Save').click();
  await expect(page.getByText('Saved shared.stallsight')).toBeVisible();
  await expect(page.getByTestId('storage')).toHaveText('Saved');
  const name = await page.getByLabel('Session name').inputValue();
  await launched.app.close();

  const again = await launchApp({ home: launched.home, size: [1280, 720] });
  try {
    await again.page.getByRole('region', { name: 'Recent sessions' }).getByRole('button', { name }).first().click();
    await expect.poll(() => everythingShown(again.page)).toEqual(before);
    await button(again.page, 'Home').click();
    await answerDialogs(again.app, { open: [file] });
    await button(again.page, 'Open logs…').click();
    await expect.poll(() => everythingShown(again.page)).toEqual(before);
  } finally {
    await again.app.close();
  }
});

test('two ranges of one run compare on equal scales, with one crosshair and one zoom', async ({
  page,
  open,
  write,
}) => {
  await open(
    write(
      'gc.log',
      madeUpLog(1, (second) => (second < 120 ? 50 : 2), 240),
    ),
  );
  await drag(page, 'pauses', 10_000, 110_000);
  await button(page, 'As baseline').click();
  await drag(page, 'pauses', 130_000, 230_000);
  await button(page, 'As candidate').click();
  await expect(verdict(page)).toHaveText('Better');
  await expect(metricRow(page, 'pause-p50')).toContainText('0.040×');
  await button(page, 'Swap the sides').click();
  await expect(verdict(page)).toHaveText('Worse');

  await button(page, 'Three views').click();
  await pointAt(page, 'pauses-baseline', 50_000);
  await expect(page.getByRole('tooltip')).toContainText(/Young \(Normal\)\s*[12](\.\d+)? ms/);
  await expect(page.getByTestId('chart-pauses-candidate').getByTestId('crosshair')).toBeVisible();
  expect(await top(page, 'baseline')).toBe(await top(page, 'candidate'));
  expect(Number(await top(page, 'baseline'))).toBeGreaterThan(50);

  const whole = await drawnRange(page, 'pauses-candidate');
  await page.keyboard.press('w');
  await expect.poll(async () => (await drawnRange(page, 'pauses-candidate')).length).toBeLessThan(whole.length);
  expect(await drawnRange(page, 'pauses-baseline')).toEqual(await drawnRange(page, 'pauses-candidate'));

  // The baseline now starts about 130 s into the run.
  await pointAt(page, 'pauses-baseline', 50_000);
  await page.mouse.down();
  await page.mouse.up();
  await expect(button(page, 'Timeline')).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByTestId('log-place')).toContainText(/line 1[78]\d/);
});

test('open runs are marked in the sidebar, and equal ones are called equivalent', async ({
  launched,
  page,
  open,
  write,
}) => {
  await open(
    write(
      'a.log',
      madeUpLog(1, () => 10),
    ),
  );
  await answerDialogs(launched.app, {
    open: [
      write(
        'b.log',
        madeUpLog(2, () => 10),
      ),
    ],
  });
  await button(page, 'Add another run…').click();
  await button(page, 'a.log as baseline').click();
  await button(page, 'b.log as candidate').click();
  await expect(verdict(page)).toHaveText('Equivalent');
  await button(page, 'Take b.log off the candidate').click();
  await button(page, 'Use b.log as the candidate').click();
  await expect(page.getByTestId('candidate-side')).toContainText('b.log');
});

test('a live run is judged again only on request', async ({ launched, page, open, write }) => {
  const lines = madeUpLog(2, (second) => (second < 60 ? 10 : 30), 600).split(/(?<=\n)/);
  const live = write('live.log', lines.slice(0, 60).join(''));
  await open(live);
  await button(page, 'Follow').click();
  await button(page, 'Stop following').waitFor();
  await page.keyboard.press('c');
  await button(page, 'Compare').click();
  await answerDialogs(launched.app, {
    open: [
      write(
        'old.log',
        madeUpLog(1, () => 10),
      ),
    ],
  });
  await button(page, 'Open baseline logs…').click();
  await expect(verdict(page)).toHaveText('Equivalent');

  appendFileSync(live, lines.slice(60).join(''));
  await button(page, 'Judge again').waitFor();
  await expect(verdict(page)).toHaveText('Equivalent');
  await button(page, 'Judge again').click();
  await expect(verdict(page)).toHaveText('Worse');
});

test('a fleet names its groups, opens a node from its dot, and compares the groups', async ({
  launched,
  page,
  write,
}) => {
  mkdirSync(join(launched.home, 'nodes'));
  for (let node = 0; node < 32; node++) {
    const ms = (node % 8 === 3 ? 4 : 12) * (1 + 0.03 * Math.sin(node));
    write(
      `nodes/n${node}.log`,
      madeUpLog(node, () => ms),
    );
  }
  await answerDialogs(launched.app, { open: [join(launched.home, 'nodes')] });
  await page.getByRole('button', { name: 'Open a fleet…' }).click();
  await page.getByRole('button', { name: /^Median pause Two groups: 4 and 28/ }).click();
  const better = page.getByRole('group', { name: 'Better group' });
  await expect(better.getByRole('button')).toHaveText(['n3.log', 'n11.log', 'n19.log', 'n27.log']);

  const strip = page.getByTestId('chart-pause-p50');
  const { from, to } = await drawnRange(page, 'pause-p50');
  const { width, height } = (await strip.boundingBox())!;
  const position = { x: (Math.log(4 / from) / Math.log(to / from)) * width, y: height / 2 };
  await strip.hover({ position });
  const [pointed] = (await page.getByRole('tooltip').innerText()).match(/n(3|11|19|27)\.log/)!;
  await strip.click({ position });
  await expect(page.getByRole('complementary').locator('[aria-current=true]')).toContainText(pointed);
  await expect(page.getByTestId('pauses-headline')).toContainText(/p50 [34](\.\d+)? ms/);

  await button(page, 'Fleet').click();
  await button(page, 'Compare the groups').click();
  await expect(page.getByTestId('baseline-side')).toContainText('4 runs');
  await expect(page.getByTestId('candidate-side')).toContainText('28 runs');
  await expect(metricRow(page, 'pause-p50')).toContainText(/(2\.9|3\.0)\d×\s*Worse/);
});

test('a lone slow node is named, and compared with the rest', async ({ launched, page, write }) => {
  mkdirSync(join(launched.home, 'nodes'));
  for (let node = 0; node < 10; node++)
    write(
      `nodes/n${node}.log`,
      madeUpLog(node, () => (node === 7 ? 40 : 10 + node / 10)),
    );
  await answerDialogs(launched.app, { open: [join(launched.home, 'nodes')] });
  await page.getByRole('button', { name: 'Open a fleet…' }).click();
  await expect(page.getByTestId('fleet-headline')).toContainText('but n7.log is an outlier');
  await button(page, 'Compare with the rest').click();
  await expect(page.getByTestId('candidate-side')).toContainText('n7.log');
  await expect(verdict(page)).toHaveText('Worse');
});

test('a fleet with a live node is measured again only on request', async ({ launched, page, open, write }) => {
  const lines = madeUpLog(0, (second) => (second < 60 ? 10 : 40), 600).split(/(?<=\n)/);
  const live = write('live.log', lines.slice(0, 60).join(''));
  await open(live);
  await button(page, 'Follow').click();
  await button(page, 'Stop following').waitFor();
  for (let node = 1; node < 8; node++) {
    await answerDialogs(launched.app, {
      open: [
        write(
          `n${node}.log`,
          madeUpLog(node, () => 10 + node / 10),
        ),
      ],
    });
    await button(page, 'Add another run…').click();
    await button(page, `n${node}.log as baseline`).waitFor();
  }
  await button(page, 'Fleet').click();
  await button(page, 'Take these 8 runs as nodes').click();
  const headline = page.getByTestId('fleet-headline');
  await expect(headline).toHaveText('The 8 nodes do not fall into two groups.');

  appendFileSync(live, lines.slice(60).join(''));
  await button(page, 'Measure again').waitFor();
  await expect(headline).not.toContainText('outlier');
  await button(page, 'Measure again').click();
  await expect(headline).toContainText('live.log is an outlier');
});

test('a lock named as markup or as a formula stays text in tables, tooltips and CSV', async ({
  launched,
  page,
  write,
}) => {
  const MARKUP = '<img onerror=document.title=1 src=x>';
  const table = (second: number, microseconds: number): string => {
    const figures = [8000 - 2 * second, 4000 - second, '50.0000', microseconds, (microseconds / 10_000).toFixed(4)];
    const header = ['lock', 'id', '#tries', '#collisions', 'collisions [%]', 'time [us]', 'duration [%]'];
    const rows = [
      header,
      header.map(() => '-----'),
      ['db_tab', `'${MARKUP}'`, ...figures],
      ['db_tab', "'=cmd()'", ...figures],
    ];
    const lines = rows.map((cells) =>
      cells.map((cell, column) => String(cell).padStart(column === 1 ? 44 : 16)).join(''),
    );
    return `${new Date(1.8e12 + second * 1000).toISOString()}\n${lines.join('\n')}\n\n`;
  };
  const lockLog = (microseconds: number) =>
    Array.from({ length: 16 }, (_, second) => table(second, microseconds)).join('');
  await openSides(launched, [write('before.log', lockLog(800_000))], [write('=cmd().log', lockLog(100_000))]);
  await expect(page.getByRole('table', { name: 'Differences' })).toContainText(MARKUP);

  const csv = join(launched.home, 'differences.csv');
  await answerDialogs(launched.app, { save: csv });
  await button(page, 'Export Differences as CSV').click();
  await expect(page.getByText('Saved differences.csv')).toBeVisible();
  expect(readFileSync(csv, 'utf8')).toContain('=cmd()');
  expect(readFileSync(csv, 'utf8')).not.toMatch(/(^|,)"?=/m);

  await button(page, 'Three views').click();
  await pointAt(page, 'locks-baseline', 7500);
  await expect(page.getByRole('tooltip')).toContainText(MARKUP);
  await expect(page.locator('img')).toHaveCount(0);
});
