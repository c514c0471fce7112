import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, type Page } from '@playwright/test';
import { answerDialogs, launchApp } from '../support/app';
import { Cluster, lacksLcntVm } from '../support/beam';
import { cliReport } from '../support/cli';
import { scratchFolder } from '../support/scratch';
import { lacksJdk, startJvm } from '../support/vms';
import { expectAllViewsLive, headlines, pauseCount } from '../support/window';
import { unzipped } from '../support/zip';

const SECRET = 'hunter2-4f1d';
const view = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const topLock = (page: Page) => view(page, 'Lock contention').locator('tbody tr').first();

async function stopAndSave(page: Page, saved: string): Promise<void> {
  await page.getByRole('button', { name: 'Stop following' }).click();
  await expect(page.getByRole('button', { name: 'Stop following' })).toBeHidden();
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect.poll(() => existsSync(saved)).toBe(true);
}

test('one click attaches to a JVM and finds its hot lock, and detaching leaves it as it was', async () => {
  test.skip(lacksJdk !== '', lacksJdk);
  const folder = scratchFolder();
  const saved = join(folder, 'run.stallsight');
  // The user's own recording has stock settings, so it holds the environment, properties and arguments.
  const flags = [
    '-Xmx64m',
    '-XX:+UseG1GC',
    `-Dpassword=${SECRET}`,
    '-Xlog:gc:file=own.log',
    '-XX:StartFlightRecording=name=own',
    '-Xlog:jfr+startup=off',
  ];
  process.env.PLANTED_SECRET = SECRET;
  const jvm = startJvm(flags, 'Locks', ['300', SECRET], folder);
  delete process.env.PLANTED_SECRET;
  const { app, page } = await launchApp({ size: [1600, 960] });
  try {
    await once(jvm.stdout!, 'data');
    const state = () =>
      ['VM.log list', 'JFR.check'].map((command) =>
        execFileSync('jcmd', [String(jvm.pid), command], { encoding: 'utf8' }),
      );
    const before = state();

    await answerDialogs(app, { save: saved });
    await page.getByTestId(`jvm-${jvm.pid}`).getByRole('button', { name: 'Attach' }).click();
    await expect(topLock(page)).toContainText('PriceCache');
    await expect.poll(() => pauseCount(page)).toBeGreaterThan(1);
    await expectAllViewsLive(page);
    await expect(page.getByTestId('queues-headline')).toContainText('%');
    expect(state()).not.toEqual(before);

    await stopAndSave(page, saved);
    expect(state()).toEqual(before);
    expect(await unzipped(saved)).not.toContain(SECRET);
    expect(cliReport([saved])).toMatchObject({
      pauses: { count: await pauseCount(page) },
      locks: { 0: { name: 'Locks$PriceCache' } },
    });
  } finally {
    await app.close();
    jvm.kill();
  }
});

test('an Erlang node fills all three views live, and its session reopens without it', async () => {
  test.skip(lacksLcntVm !== '', lacksLcntVm);
  const saved = join(scratchFolder(), 'run.stallsight');
  const cluster = await Cluster.start();
  let figures: string[];
  try {
    const node = await cluster.startNode({ lcnt: true });
    const { app, page } = await launchApp({ size: [1600, 960], env: cluster.env });
    await answerDialogs(app, { save: saved });
    await page
      .getByTestId(`node-${node.name.split('@')[0]}`)
      .getByRole('button')
      .click();
    const dialog = page.getByRole('dialog');
    const attachWith = async (cookie: string) => {
      await dialog.getByLabel('Cookie', { exact: true }).fill(cookie);
      await dialog.getByRole('button', { name: 'Attach', exact: true }).click();
    };
    await attachWith('wrong');
    await expect(dialog.getByRole('alert')).toContainText('cookie');
    await attachWith(node.cookie);
    await expect(dialog).toBeHidden();
    await node.start('contended', 'big_heap');

    await expect(topLock(page)).toContainText('sessions', { timeout: 60_000 });
    await expect(view(page, 'GC pauses')).toContainText('big_heap', { timeout: 60_000 });
    await expect(page.getByTestId('queues-headline')).toContainText(/\d/);
    await expectAllViewsLive(page);

    await stopAndSave(page, saved);
    figures = await headlines(page);
    await app.close();
    expect(await unzipped(saved)).not.toContain(node.cookie);
  } finally {
    await cluster.stop();
  }

  const { app, page } = await launchApp({ args: [saved], size: [1600, 960] });
  await expect.poll(() => headlines(page)).toEqual(figures);
  await app.close();
});
