import type { Panels } from '../api/panels';
import type { Run } from '../model/run';
import type { Tables } from '../model/tables';
import type { Range } from '../model/time';
import type { PanelName } from '../session/manifest';
import { cacheLines } from './cache-lines';
import { Buckets } from './charts/buckets';
import { counterFigures, counterTraces } from './counters';
import { axisOf } from './describe';
import { flameGraph } from './flame-graph';
import { functionRows } from './functions';
import { regionMap } from './regions';
import { threadDumpFigures } from './thread-dumps';

interface Panel<Answer> {
  isOffered(run: Run): boolean;
  /** `range` is what figures cover, and `buckets` what charts do. */
  answer(run: Run, range: Range | null, buckets: Buckets): Answer;
}

function hasRows(run: Run, table: keyof Tables): boolean {
  return run.sources.some((source) => source.datasets.some(({ tables }) => tables[table].length > 0));
}

const panels: { [Name in PanelName]: Panel<Panels[Name]> } = {
  flameGraph: { isOffered: (run) => run.has('waits') || hasRows(run, 'blockedThreads'), answer: flameGraph },
  threadDumps: {
    isOffered: (run) => run.has('threadDumps'),
    answer: (run, range) => threadDumpFigures(run, run.slices('threadDumps', range)),
  },
  // A report of no contended lines is an answer too.
  cacheLines: {
    isOffered: (run) => run.sources.some((source) => source.formats.includes('perf-c2c')),
    answer: cacheLines,
  },
  counters: {
    isOffered: (run) => run.has('gauges'),
    answer: (run, range, buckets) => ({
      figures: counterFigures(run, range),
      range: buckets.range,
      traces: counterTraces(run, buckets),
    }),
  },
  regions: { isOffered: (run) => run.has('regions'), answer: (run, range, buckets) => regionMap(run, buckets, range) },
  functions: { isOffered: (run) => functionRows(run).length > 0, answer: functionRows },
};

export function offeredPanels(run: Run): PanelName[] {
  return (Object.keys(panels) as PanelName[]).filter((name) => panels[name].isOffered(run));
}

export function panelOf(
  run: Run,
  name: PanelName,
  range: Range | null,
  visible: Range | null,
  bucketCount: number,
): Partial<Panels> {
  const buckets = new Buckets(visible ?? axisOf(run)?.span ?? { from: 0, to: 1 }, bucketCount);
  return { [name]: panels[name].answer(run, range, buckets) };
}
