import { describeCounters } from '../../chart/counters';
import { describeRegions } from '../../chart/regions';
import type { Run } from '../../model/run';
import type { Range } from '../../model/time';
import { offeredPanels, panelOf } from '../../queries/panels';
import type { PanelName } from '../../session/manifest';
import { chart, type ChartOptions } from './chart';
import { flameFigure } from './flame-graph';
import type { Content } from './markup';

/** A region map has up to 256 rows, and each of its cells can be a rectangle of its own. */
const BUCKETS = 115;

/** Nothing where the run has no evidence for it. Without `timed`, the run has no time to chart. */
export function panelFigure(
  run: Run,
  name: PanelName,
  range: Range | null,
  timed: Pick<ChartOptions, 'axis' | 'pins'> | null,
): Content {
  if (!offeredPanels(run).includes(name)) return null;
  const { flameGraph, regions, counters } = panelOf(run, name, range, range, BUCKETS);
  return [
    flameGraph && flameFigure(flameGraph),
    timed &&
      regions &&
      chart({ ...timed, title: 'Heap regions', height: 256 }, (canvas) => describeRegions(regions, canvas)),
    timed && counters && chart({ ...timed, title: 'Counters' }, (canvas) => describeCounters(counters, canvas)),
  ];
}
