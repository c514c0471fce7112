import { readFileSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import type { Run } from '../../app/model/run';
import { launchApp, type App } from '../support/app';
import { readTexts } from '../support/read-run';
import { scratchFolder } from '../support/scratch';
import { BusyService } from './busy-service';
import { median, percentile } from './timing';
import { quietShare, untilCountChanges } from './window-limits';

const WEEK_OF_PAUSES = 600_000;
const BATCH = 1000;
/** The writer waits for the window beyond this, or rotation would overwrite what is unread. */
const MOST_UNSEEN = 30_000;
const CHECKPOINTS = 6;
const TIMED_LINES = 60;

const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(0)} MB`;

/** Replays a week of a busy service into the real window, and then follows it at its normal speed, and at rest. */
export async function measureSoak(pauses = Number(process.env.SOAK_PAUSES ?? WEEK_OF_PAUSES)): Promise<void> {
  const folder = scratchFolder();
  const service = new BusyService(folder);
  service.write(BATCH);
  const sample = readTexts(...service.logs.map((log) => readFileSync(log, 'utf8')));
  expect([sample.unread, sample.run.has('jobs'), sample.run.has('lockSamples')]).toEqual([0, true, true]);
  const tableBytesPerPause = tableBytesOf(sample.run) / BATCH;

  const launched = await launchApp({ args: ['--follow', ...service.logs], size: [1600, 960] });
  const { app, page, home } = launched;
  const shown = async () => Number((await page.getByTestId('pause-count').innerText()).replace(/\D/g, ''));
  const report = async (moment: string) => {
    const { engine, window } = await memoryOf(launched);
    const tables = megabytes(tableBytesPerPause * service.pauses);
    const sizes = `logs ${megabytes(service.bytes)}, tables ${tables}, engine ${megabytes(engine)}, window ${megabytes(window)}`;
    console.log(`${moment}: ${sizes}`);
  };
  try {
    await expect.poll(shown, { timeout: 60_000 }).toBe(BATCH);
    await report('At the start');
    const startedAt = performance.now();
    for (let checkpoint = 1; checkpoint <= CHECKPOINTS; checkpoint++) {
      while (service.pauses < (pauses * checkpoint) / CHECKPOINTS) {
        service.write(BATCH);
        while (service.pauses - (await shown()) > MOST_UNSEEN) await sleep(50);
      }
      await expect.poll(shown, { timeout: 120_000 }).toBe(service.pauses);
      await report(`${service.pauses} pauses`);
    }
    console.log(`Replayed in ${((performance.now() - startedAt) / 1000).toFixed(0)} s, with every pause shown`);
    for (const view of ['locks', 'queues']) await page.locator(`[data-testid=chart-${view}][data-to]`).waitFor();

    const delays: number[] = [];
    for (let line = 0; line < TIMED_LINES; line++) {
      await sleep(800 + (line % 7) * 23);
      delays.push(await untilCountChanges(page, () => service.write(1)));
    }
    const [p50, p95] = [median(delays), percentile(delays, 0.95)];
    console.log(`Line written to frame drawn, at a pause each second: median ${p50} ms, p95 ${p95} ms`);
    console.log(`A quiet log: ${((await quietShare(app)) * 100).toFixed(1)}% of a core, over all processes`);
    await report('At rest');
  } finally {
    await app.close();
    for (const path of [folder, home]) rmSync(path, { recursive: true });
  }
}

/** Resident bytes. */
async function memoryOf({ app }: App): Promise<{ engine: number; window: number }> {
  const processes = await app.evaluate(({ app }) => app.getAppMetrics());
  const bytesOf = (chosen: typeof processes) =>
    chosen.reduce((sum, { memory }) => sum + memory.workingSetSize * 1024, 0);
  return {
    engine: bytesOf(processes.filter(({ serviceName }) => serviceName === 'node.mojom.NodeService')),
    window: bytesOf(processes.filter(({ type }) => type === 'Tab')),
  };
}

/** Of the rows in use. */
function tableBytesOf({ sources }: Run): number {
  const tables = sources.flatMap(({ datasets }) => datasets.flatMap(({ tables }) => Object.values(tables)));
  const rowBytes = (columns: object) => Object.values(columns).reduce((sum, cells) => sum + cells.BYTES_PER_ELEMENT, 0);
  return tables.reduce((sum, { columns, length }) => sum + rowBytes(columns) * length, 0);
}
