import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Locator } from '@playwright/test';
import { answerDialogs, launchApp } from '../support/app';
import { median } from './timing';

const FLEETS = [20, 200];
const ROUNDS = 5;

/** Nodes made from one real log by scaling its pauses. Every eighth is three times as fast. */
function writeFleet(folder: string, nodes: number): string {
  const log = gunzipSync(readFileSync(join(import.meta.dirname, 'seeds/jdk21-plain.log.gz'))).toString();
  const fleet = join(folder, `window-fleet-${nodes}`);
  mkdirSync(fleet, { recursive: true });
  for (let node = 0; node < nodes; node++) {
    const factor = (node % 8 === 3 ? 1 / 3 : 1) * (1 + 0.05 * Math.sin(node));
    writeFileSync(
      join(fleet, `node-${node}.log`),
      log.replace(/[\d.]+(?=ms$)/gm, (ms) => (Number(ms) * factor).toFixed(3)),
    );
  }
  return fleet;
}

/** Times a fleet in the real window. Each time runs from a click to the frame after its result, inside the page. */
export async function measureFleetWindow(folder: string): Promise<void> {
  for (const nodes of FLEETS) {
    const { app, page } = await launchApp({ size: [1600, 960] });
    const button = (name: string) => page.getByRole('button', { name, exact: true });
    const times: Record<string, number[]> = {};

    async function time(name: string, target: Locator, result: string): Promise<void> {
      // As text, because the page lacks the compiler's helpers.
      await page.evaluate(`globalThis.timed_ = new Promise((resolve) => addEventListener('click', ({ timeStamp }) => {
        const look = () => requestAnimationFrame(() =>
          document.querySelector(${JSON.stringify(result)}) ? setTimeout(() => resolve(performance.now() - timeStamp)) : look());
        look();
      }, { once: true, capture: true })), 0`);
      await target.click();
      (times[name] ??= []).push(await page.evaluate<number>('timed_'));
    }

    const DOTS = '[data-testid=chart-pause-p50][data-to]';
    await answerDialogs(app, { open: [writeFleet(folder, nodes)] });
    await time('open', page.getByRole('button', { name: 'Open a fleet…' }), DOTS);
    for (let round = 1; round <= ROUNDS; round++) {
      const strip = `.strip:nth-child(${1 + (round % 2)})`;
      await time('choose a metric', page.locator(`${strip} > button`), `${strip}[aria-current=true]`);
      const node = page.locator(`.run:nth-child(${round + 1}) button[aria-current]`);
      await time('open a node from the sidebar', node, '[data-testid=chart-pauses][data-to]');
      await time('back to the fleet', button('Fleet'), DOTS);
    }
    await time('compare the groups', button('Compare the groups'), '[data-testid=verdict]');
    await app.close();
    for (const [name, values] of Object.entries(times))
      console.log(`${nodes} nodes, ${name}: ${median(values).toFixed(0)} ms`);
  }
}
