import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, type Page } from '@playwright/test';
import { answerDialogs, launchApp } from '../support/app';
import { pausesIn, ROTATING_JVM } from '../support/jvm-logs';
import { scratchFolder } from '../support/scratch';
import { exited, lacksJdk, lacksLcntVm, startJvm, startLcntNode } from '../support/vms';
import { expectAllViewsLive, headlines, pauseCount, VIEWS } from '../support/window';

/** Where each view's selection band lies across its chart, from 0 to 1. */
async function bands(page: Page): Promise<number[][]> {
  return Promise.all(
    VIEWS.map(async (view) => {
      const chart = page.getByTestId(`chart-${view}`);
      await expect(chart.getByTestId('selection')).toBeVisible();
      const [frame, band] = await Promise.all([chart.boundingBox(), chart.getByTestId('selection').boundingBox()]);
      return [band!.x - frame!.x, band!.x + band!.width - frame!.x].map((x) => x / frame!.width);
    }),
  );
}

test('follows a JVM through rotation beside an lcnt log, and finds it all again after a restart', async () => {
  test.skip(lacksJdk + lacksLcntVm !== '', lacksJdk || lacksLcntVm);
  const logs = scratchFolder();
  const [gcLog, lcntLog, saved] = [
    join(logs, 'gc.log'),
    join(logs, 'lcnt.log'),
    join(scratchFolder(), 'run.stallsight'),
  ];
  const first = await launchApp({ size: [1600, 960] });
  const jvm = startJvm([...ROTATING_JVM, '-Drest=25'], 'Churn', ['tree:7000', 'chain:7000'], logs);
  const node = startLcntNode(lcntLog, 400, '[{idle, 6}, {contended, 6}, {idle, 14}]');
  let { page } = first;
  try {
    await expect.poll(() => existsSync(gcLog) && existsSync(lcntLog)).toBe(true);
    await answerDialogs(first.app, { open: [gcLog, lcntLog], save: saved });
    await page.getByRole('button', { name: 'Follow a live log…' }).click();

    const early = await pauseCount(page);
    const earlyLocks = await page.getByTestId('locks-headline').innerText();
    await expectAllViewsLive(page);
    await expect.poll(() => pauseCount(page)).toBeGreaterThan(early);
    await expect(page.getByTestId('locks-headline')).not.toHaveText(earlyLocks, { useInnerText: true });

    // Panning freezes the view while the recording goes on.
    await page.keyboard.press('w');
    await page.keyboard.press('a');
    await page.getByRole('button', { name: 'Back to live' }).click();
    await page.keyboard.press('0');
    await Promise.all([exited(jvm), exited(node)]);
  } finally {
    jvm.kill();
    node.kill();
  }

  const logged = pausesIn(join(logs, 'whole.log')).length;
  expect(readdirSync(logs).filter((name) => /^gc\.log\.\d/.test(name)).length).toBeGreaterThan(2);
  await expect.poll(() => pauseCount(page)).toBe(logged);
  await page.getByRole('button', { name: 'Stop following' }).click();
  await expect(page.getByRole('region', { name: 'Lock contention', exact: true })).toContainText('sessions');
  const whole = await headlines(page);

  const chart = (await page.getByTestId('chart-pauses').boundingBox())!;
  await page.mouse.move(chart.x + chart.width * 0.3, chart.y + 40);
  await page.mouse.down();
  await page.mouse.move(chart.x + chart.width * 0.6, chart.y + 40, { steps: 4 });
  await page.mouse.up();
  const [inLocks, inPauses, inQueues] = await bands(page);
  for (const band of [inLocks, inQueues]) expect(band).toEqual(inPauses.map((edge) => expect.closeTo(edge, 1)));
  await expect.poll(async () => (await headlines(page)).filter((text, view) => text !== whole[view])).toHaveLength(3);

  await page.keyboard.press('m');
  await page.getByRole('dialog').getByRole('textbox').fill('the chain begins');
  await page.keyboard.press('Enter');
  const selected = await headlines(page);
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect.poll(() => existsSync(saved)).toBe(true);
  await first.app.close();
  rmSync(logs, { recursive: true });

  const fromLibrary = await launchApp({ home: first.home, size: [1600, 960] });
  await fromLibrary.page.getByRole('button', { name: /gc\.log \+ lcnt\.log/ }).click();
  await expect.poll(() => headlines(fromLibrary.page)).toEqual(selected);
  await fromLibrary.app.close();

  const fromFile = await launchApp({ args: [saved], size: [1600, 960] });
  ({ page } = fromFile);
  await expect.poll(() => headlines(page)).toEqual(selected);
  await expect(page.getByText('the chain begins')).toBeVisible();
  expect((await bands(page))[1]).toEqual(inPauses.map((edge) => expect.closeTo(edge, 1)));
  await page.keyboard.press('Escape');
  await expect.poll(() => headlines(page)).toEqual(whole);
  expect(await pauseCount(page)).toBe(logged);
  await fromFile.app.close();
});
