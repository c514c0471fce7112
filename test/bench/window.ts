import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator } from '@playwright/test';
import { answerDialogs, launchApp, type App } from '../support/app';
import { cliReport } from '../support/cli';
import { button } from '../support/window-test';
import { freshLogs, SIZES } from './inputs';
import { changeOf, panAndZoom, timeTo, WINDOW_SIZE } from './page-timing';
import { median, printBySize } from './timing';

const ROUNDS = 3;
const has = (selector: string) => `document.querySelector(${JSON.stringify(selector)})`;
const says = (selector: string, text: string) =>
  `[...document.querySelectorAll('${selector}')].some((found) => found.textContent.includes('${text}'))`;
const DRAWN = `${has('[data-testid=chart-pauses][data-to]')} && ${has('[data-testid=pause-count]')}`;
const DOTS = has('[data-testid=chart-pause-p50][data-to]');
const VERDICT = has('[data-testid=verdict]');

/** One window, and the times of what is done in it. */
class Visit {
  constructor(
    readonly launched: App,
    private readonly times: Record<string, number[]>,
  ) {}

  note(name: string, ms: number): void {
    (this.times[name] ??= []).push(ms);
  }

  async click(name: string, target: Locator, done: string, answers?: Parameters<typeof answerDialogs>[1]) {
    if (answers) await answerDialogs(this.launched.app, answers);
    this.note(name, await timeTo(this.launched.page, 'click', done, () => target.click()));
  }
}

/** Times what users do in the real window, on newly recorded logs of three sizes. Each round is a new window. */
export async function measureWindow(folder: string): Promise<void> {
  const columns: Record<string, Record<string, number>> = {};
  for (const [size, bytes] of Object.entries(SIZES)) {
    const { log, faster, fleet } = await freshLogs(folder, bytes);
    const times: Record<string, number[]> = {};
    for (let round = 0; round < ROUNDS; round++) {
      const start = performance.now();
      const visit = new Visit(await launchApp({ size: WINDOW_SIZE }), times);
      const { app, page, home } = visit.launched;
      await page.getByText('Drop logs here').waitFor();
      visit.note('start', performance.now() - start);
      try {
        await exploring(visit, log);
        await sharing(visit);
        await comparing(visit, log, faster);
        await inFleet(visit, fleet);
      } finally {
        await app.close();
        rmSync(home, { recursive: true });
      }
    }
    columns[size] = Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
  }
  printBySize(columns, (ms) => `${ms.toFixed(0)} ms`);
}

/** The pauses' figures come last, and must be those of the whole log. */
const whole = (count: string) => `${DRAWN} && ${says('[data-testid=pause-count]', count)}`;

async function exploring(visit: Visit, log: string): Promise<void> {
  const { page } = visit.launched;
  const count = cliReport([log]).pauses.count.toLocaleString('en-US');
  await visit.click('open', page.getByRole('button', { name: 'Open logs…' }), whole(count), { open: [log] });
  const { frame, figures } = await panAndZoom(page, 4);
  visit.note('pan and zoom: p95 frame', frame);
  visit.note('zoom: key to figures, longest', figures);

  const box = (await page.getByTestId('chart-pauses').boundingBox())!;
  await page.mouse.move(box.x + box.width * 0.1, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width * 0.9, box.y + box.height / 2, { steps: 5 });
  await sleep(100);
  visit.note('select', await timeTo(page, 'pointerup', await changeOf(page), () => page.mouse.up()));
  await page.keyboard.press('Escape');

  await page.getByRole('searchbox', { name: 'Search the log' }).fill('no such text');
  visit.note('search', await timeTo(page, 'keydown', says('search', 'No match'), () => page.keyboard.press('Enter')));
}

async function sharing(visit: Visit): Promise<void> {
  const { page, home } = visit.launched;
  const write = (name: string, target: Locator, file: string) =>
    visit.click(name, target, says('[role=status]', `Saved ${file}`), { save: join(home, file) });
  for (const [title, file] of Object.entries({ 'HTML report': 'a.html', Perfetto: 'a.json', 'CSV files': 'tables' })) {
    await button(page, 'Export').click();
    await write(`export: ${title}`, page.getByRole('button', { name: title }), file);
  }
  await write('save', button(page, 'Save'), 'a.stallsight');

  const count = await page.getByTestId('pause-count').innerText();
  await button(page, 'Home').click();
  const open = [join(home, 'a.stallsight')];
  await visit.click('reopen', page.getByRole('button', { name: 'Open logs…' }), whole(count), { open });
}

async function comparing(visit: Visit, baseline: string, candidate: string): Promise<void> {
  const { app, page } = visit.launched;
  await button(page, 'Home').click();
  await page.getByRole('button', { name: 'Compare runs…' }).click();
  await answerDialogs(app, { open: [baseline] });
  await button(page, 'Open baseline logs…').click();
  await page.getByRole('list', { name: 'Runs of the baseline' }).getByRole('listitem').first().waitFor();
  await page.getByTestId('progress').waitFor({ state: 'hidden' });
  await visit.click('compare', button(page, 'Open candidate logs…'), VERDICT, { open: [candidate] });
}

async function inFleet(visit: Visit, fleet: string): Promise<void> {
  const { page } = visit.launched;
  await button(page, 'Home').click();
  await visit.click('fleet', page.getByRole('button', { name: 'Open a fleet…' }), DOTS, { open: [fleet] });
  const strip = '.strip:nth-child(2)';
  await visit.click('fleet: another metric', page.locator(`${strip} > button`), has(`${strip}[aria-current=true]`));
  await visit.click('fleet: a node', page.locator('.run:nth-child(2) button[aria-current]'), DRAWN);
  await visit.click('fleet: back', button(page, 'Fleet'), DOTS);
  await visit.click('fleet: compare the groups', button(page, 'Compare the groups'), VERDICT);
}
