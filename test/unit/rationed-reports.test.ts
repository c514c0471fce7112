import { afterEach, expect, test, vi } from 'vitest';
import { reportOf } from '../../app/queries/report';
import { rationedReports } from '../../main/cli/rationed-reports';
import { readRun } from '../support/read-run';

const PAUSE = '[1.000s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 9M->1M(20M) 5.000ms\n';

afterEach(() => void vi.restoreAllMocks());

interface Watching {
  seconds: number;
  /** The CPU time of each report, the last for all later ones. */
  costsMs: number[];
  /** How many times as long a report takes by the clock. */
  slowdown?: number;
  grows?: boolean;
}

/** Asks each second, on made-up clocks, for reports that may take 0.5%. Gives the second in which each was made. */
function watch({ seconds, costsMs, slowdown = 1, grows = true }: Watching): { ticks: number[]; final: number } {
  let [second, clockMs, cpuMs, reports] = [0, 0, 0, 0];
  vi.spyOn(performance, 'now').mockImplementation(() => clockMs);
  vi.spyOn(process, 'cpuUsage').mockImplementation(() => ({ user: cpuMs * 1000, system: 0 }));
  const { run } = readRun(PAUSE);
  const report = () => {
    const costMs = costsMs[Math.min(reports++, costsMs.length - 1)];
    cpuMs += costMs;
    clockMs += costMs * slowdown;
    return reportOf(run, String(second), null, []);
  };
  const [watched, ask] = [{ run, report }, rationedReports(0.005)];
  const madeAt = Array.from({ length: seconds + 1 }, (_, now) => {
    [second, clockMs] = [now, now * 1000];
    if (grows) run.touch();
    return Number(ask(watched, now === seconds).name);
  });
  return { ticks: madeAt.slice(0, -1), final: madeAt[seconds] };
}

test('cheap reports are new each second', () => {
  expect(watch({ seconds: 5, costsMs: [4] })).toEqual({ ticks: [0, 1, 2, 3, 4], final: 5 });
});

test('reports of 15 ms are new every third second, and the final one is new regardless', () => {
  expect(watch({ seconds: 8, costsMs: [15] })).toEqual({ ticks: [0, 1, 1, 1, 4, 4, 4, 7], final: 8 });
});

test('one costly report holds up no other', () => {
  expect(watch({ seconds: 5, costsMs: [300, 4, 300, 4] }).ticks).toEqual([0, 1, 2, 3, 4]);
});

test('waiting for an overloaded host is no cost', () => {
  expect(watch({ seconds: 5, costsMs: [4], slowdown: 50 }).ticks).toEqual([0, 1, 2, 3, 4]);
});

test('a run that has not grown is reported once', () => {
  expect(watch({ seconds: 3, costsMs: [4], grows: false })).toEqual({ ticks: [0, 0, 0], final: 0 });
});
