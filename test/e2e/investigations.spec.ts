// The five guides of docs/guides, from the empty window. test/package runs them in the installed app too.
// With GUIDE_PICTURES=1 it also takes their pictures.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, type Locator, type Page } from '@playwright/test';
import { answerDialogs, projectRoot } from '../support/app';
import { Cluster } from '../support/beam';
import { metricRow, openSides } from '../support/comparing';
import { exited, lacksJdk, lacksLcntVm, startJvm } from '../support/vms';
import { button, CHAIN, fixture, test, TREE, view } from '../support/window-test';

const example = (path: string): string => gunzipSync(readFileSync(join(projectRoot, 'examples', path))).toString();
const numbersIn = (text: string, pattern: RegExp): number[][] =>
  [...text.matchAll(pattern)].map((match) => match.slice(1).map(Number));
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const findings = (page: Page): Locator => view(page, 'Findings');

/** The first line of a guide's code that begins so, as a shell would pass it on. */
function fromGuide(name: string, start: string): string {
  const lines = readFileSync(join(projectRoot, `docs/guides/${name}.md`), 'utf8').split('\n');
  return lines.map((line) => line.trim().replaceAll("'", '')).find((line) => line.startsWith(start))!;
}

const withCluster = test.extend<{ cluster: Cluster }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  cluster: async ({}, provide) => {
    test.skip(lacksLcntVm !== '', lacksLcntVm);
    const cluster = await Cluster.start();
    await provide(cluster);
    await cluster.stop();
  },
  env: ({ cluster }, provide) => provide(cluster.env),
});

async function openExample(page: Page, title: string): Promise<void> {
  await view(page, 'Recorded examples').getByRole('button', { name: title }).click();
}

/** To the three digits that the table gives. */
async function expectRatio(page: Page, metric: string, expected: number, tolerance = 0.01): Promise<void> {
  const shown = parseFloat(await metricRow(page, metric).getByRole('cell').nth(2).innerText());
  expect(Math.abs(shown / expected - 1)).toBeLessThan(tolerance);
}

async function picture(page: Page, name: string): Promise<void> {
  if (!process.env.GUIDE_PICTURES) return;
  await page.emulateMedia({ colorScheme: 'light' });
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1000);
  await page.locator('.beside-sidebar').screenshot({ path: join(projectRoot, `docs/guides/${name}.png`) });
}

test('is my ETS table contended, or is the process only preempted?', async ({ launched, page, open }) => {
  await open(fixture('fprof/otp25-contended.analysis'));
  await expect(findings(page)).toContainText('fprof alone neither proves nor excludes lock contention');

  await answerDialogs(launched.app, { open: [fixture('lcnt/none.conflicts-uncombined.txt')] });
  await button(page, 'Add to this run…').click();
  await expect(findings(page)).toContainText('Lock contention on the ETS table sessions');
  // 153,379 collisions in 156,916 tries, and 6,631,392 µs.
  await expect(view(page, 'Lock contention').getByRole('row', { name: /^db_tab/ })).toContainText(/6\.63 s.*97\.7%/);
  await picture(page, 'ets-contention');

  await button(page, 'Home').click();
  await open(fixture('fprof/otp25-preempted.analysis'), fixture('lcnt/control.conflicts-uncombined.txt'));
  await expect(page.getByTestId('queues-headline')).toContainText('800 times');
  await expect(page.getByTestId('locks-headline')).toContainText('<0.001 threads waiting');
  await expect(page.getByText('Lock contention on')).toHaveCount(0);
});

withCluster('is the ETS table of my running node contended?', async ({ cluster, page }) => {
  const node = await cluster.startNode({ lcnt: true });
  await page
    .getByTestId(`node-${node.name.split('@')[0]}`)
    .getByRole('button')
    .click();
  await page.getByLabel('Cookie', { exact: true }).fill(node.cookie);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await node.start('contended');

  await page.getByTestId('findings-button').click();
  await expect(findings(page)).toContainText('Lock contention on the ETS table sessions', { timeout: 60_000 });
  await expect(findings(page)).toContainText('write_concurrency');
});

test('what do region events add to Shenandoah’s pauses?', async ({ page }) => {
  const finalMark = (side: string): number => {
    const medians = [1, 2, 3, 4, 5].map((run) => {
      const pauses = numbersIn(
        example(`region-events/${side}-${run}.log.gz`),
        /GC\(\d+\) Pause Final Mark.* ([\d.]+)ms$/gm,
      ).flat();
      return pauses.sort((a, b) => a - b)[Math.ceil(pauses.length / 2) - 1];
    });
    return Math.exp(sum(medians.map(Math.log)) / medians.length);
  };
  await openExample(page, 'Shenandoah with region events');
  await expect(page.getByTestId('candidate-side')).toContainText('Events on, 5 runs');
  await page.getByLabel('Warm-up', { exact: true }).selectOption({ label: 'none' });
  await expect(() => expectRatio(page, 'pause-p50:Final Mark', finalMark('on') / finalMark('off'), 0.03)).toPass();
  await expect(page.getByTestId('verdict')).toHaveText('Worse');
  await expect(metricRow(page, 'phase-mean:Choose Collection Set')).toContainText('Worse');
  await expect(page.getByTestId('chart-distribution')).toHaveAccessibleName(/^Final Mark/);
  await picture(page, 'region-events');
});

test('why does G1’s remark process references so much slower than Parallel?', async ({ page }) => {
  const perSecond = (log: string): number => {
    const rows = numbersIn(example(log), /WeakReference, (\d+) refs, ([\d.]+) secs/g);
    return sum(rows.map(([count]) => count)) / sum(rows.map(([, seconds]) => seconds));
  };
  await openExample(page, 'Weak references');
  await expect(metricRow(page, 'weak-references-per-second')).toContainText('Better');
  await expectRatio(
    page,
    'weak-references-per-second',
    perSecond('weak-parallel.log.gz') / perSecond('weak-g1.log.gz'),
  );
  await expect(page.getByRole('table', { name: 'What differs' })).toContainText(/Collector\s*G1\s*Parallel/);
  const why = page.getByRole('group', { name: 'Findings of the baseline' });
  await expect(why.getByText('-XX:G1RefProcDrainInterval=1000')).toBeInViewport();
  await picture(page, 'weak-references');

  await why.getByRole('button', { name: /^Weak references/ }).click();
  await expect(findings(page)).toContainText('The cure is fewer weak references');
});

test('how fast do G1 and Parallel process references in logs made with the guide’s flag?', async ({
  launched,
  page,
}) => {
  test.skip(lacksJdk !== '', lacksJdk);
  async function record(collector: string): Promise<{ log: string; perSecond: number }> {
    const folder = join(launched.home, collector);
    mkdirSync(folder);
    const flags = [`-XX:+Use${collector}GC`, '-Xms512m', '-Xmn32m', '-Ddepth=17', '-Dgarbage=50000'];
    await exited(startJvm([...flags, fromGuide('weak-references', '-Xlog:')], 'Churn', ['weak:1000'], folder));
    const log = join(folder, 'gc.log');
    const pauses = readFileSync(log, 'utf8')
      .split(/Pause .*ms$/m)
      .map((pause) => ({
        count: sum(numbersIn(pause, /Discovered: (\d+)/g).flat()),
        // Where a pause gives it twice, the second has more digits.
        ms:
          numbersIn(pause, /Reference Processing:? ([\d.]+)ms/g)
            .flat()
            .at(-1) ?? 0,
      }))
      .filter(({ count }) => count >= 1000);
    return { log, perSecond: sum(pauses.map(({ count }) => count)) / sum(pauses.map(({ ms }) => ms / 1000)) };
  }
  const [g1, parallel] = [await record('G1'), await record('Parallel')];
  await openSides(launched, [g1.log], [parallel.log]);
  await page.getByLabel('Warm-up', { exact: true }).selectOption({ label: 'none' });
  await expect(() => expectRatio(page, 'references-per-second', parallel.perSecond / g1.perSecond, 0.03)).toPass();
});

test('why is an eighth of my fleet fast, and is that cache line falsely shared?', async ({ launched, page, write }) => {
  await openExample(page, 'A fleet with 4 fast nodes');
  const roomy = Array.from({ length: 32 }, (_, node) => `node-${String(node + 1).padStart(2, '0')}.log.gz`).filter(
    (name) => example(`fleet/${name}`).includes(`-XX:NewSize=${64 * 2 ** 20}`),
  );
  await expect(page.getByRole('group', { name: 'Better group' }).getByRole('button')).toHaveText(roomy);
  await expect(page.getByRole('table', { name: 'What differs' })).toContainText(/-XX:NewSize\s*64m\s*16m/);
  await picture(page, 'fleet');
  await button(page, 'Home').click();

  // Made up, in the layouts of perf 6.1: no machine of ours has hardware counters.
  mkdirSync(join(launched.home, 'hosts'));
  for (let host = 0; host < 32; host++) {
    const cycles = Math.round((host % 8 === 2 ? 0.7e9 : 2.1e9) * (1 + 0.05 * Math.sin(host)));
    write(
      `hosts/host-${host}.csv`,
      `${cycles},,cycles,1000000000,100.00,,\n1000000000,,instructions,1000000000,100.00,,\n`,
    );
  }
  const report = write(
    'c2c.txt',
    `#   Num  RmtHitm  LclHitm   L1 Hit  L1 Miss      N/A   Offset  Node  PA cnt   Code address  rmt hitm
  ----------------------------------------------------------------------
      0        0      200       50        0        0      0x7f0000001040
  ----------------------------------------------------------------------
     0.00%    0.00%  100.00%    0.00%    0.00%   0x0    0   1   0x401000   0   90   80   70   2  [.] write_cache  shop  shop.c:12   0
     0.00%  100.00%    0.00%    0.00%    0.00%   0x8    0   1   0x401040   0   90   80   70   2  [.] scan_supers  shop  shop.c:30   0
`,
  );
  await answerDialogs(launched.app, { open: [join(launched.home, 'hosts')] });
  await page.getByRole('button', { name: 'Open a fleet…' }).click();
  await expect(page.getByTestId('fleet-headline')).toContainText(/4 nodes .* 28 .*cycles per instruction/);
  await expect(view(page, 'Next step')).toContainText('perf c2c record');
  await page.getByRole('group', { name: 'Worse group' }).getByRole('button', { name: 'host-0.csv' }).click();
  await answerDialogs(launched.app, { open: [report] });
  await button(page, 'Add to this run…').click();
  await expect(findings(page)).toContainText('The cache line at 0x7f0000001040 is falsely shared');
});

test('did my change improve work stealing?', async ({ launched, page }) => {
  // Each try to steal ends as empty, contended or a success, which are columns 5 to 7 of a total.
  const success = (log: string): number => {
    const totals = numbersIn(readFileSync(log, 'utf8'), / tot +\d+ +\d+ +\d+ +\d+ +(\d+) +(\d+) +(\d+) /g);
    return sum(totals.map(([, , won]) => won)) / sum(totals.flat());
  };
  await openSides(launched, [CHAIN], [TREE]);
  await expect(page.getByTestId('verdict')).toHaveText('Better');
  await expectRatio(page, 'steal-success', success(TREE) / success(CHAIN));
  await expect(page.getByRole('group', { name: 'Findings of the baseline' })).toContainText('One GC worker does most');
  await expect(page.getByRole('group', { name: 'Findings of the candidate' })).not.toContainText('One GC worker');

  await button(page, 'Three views').click();
  const percent = (log: string): RegExp => new RegExp(`${(100 * success(log)).toFixed(1)}% success`);
  await expect(page.getByRole('group', { name: 'Steals' })).toHaveText([percent(CHAIN), percent(TREE)]);
  await picture(page, 'work-stealing');
});
