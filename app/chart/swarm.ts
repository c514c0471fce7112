import type { MetricUnit } from '../api';
import { formatMetric } from '../compare/wording';
import type { Canvas, Drawing, LegendItem, Readout } from './drawing';
import { fractionOn, horizontal, linearScale, logScale, type Scale } from './scales';

export interface SwarmDot {
  name: string;
  value: number;
  open?: () => void;
}

export interface SwarmGroup extends LegendItem {
  dots: SwarmDot[];
}

/** In pixels from the plot's top left. */
interface Place {
  group: SwarmGroup;
  dot: SwarmDot;
  across: number;
  down: number;
}

const DOT_PX = 8;
const REACH_PX = 14;
const LABEL_PX = 70;

/** A dot for each run along one axis. Those that would cover each other stack about the middle. */
export function describeSwarm(groups: SwarmGroup[], unit: MetricUnit, { width, height }: Canvas): Drawing {
  const values = groups.flatMap(({ dots }) => dots.map(({ value }) => value));
  const x = valueScale(values, unit, width);
  const placed = groups
    .flatMap((group) =>
      group.dots.map((dot): Place => ({ group, dot, across: fractionOn(x, dot.value) * width, down: 0 })),
    )
    .sort((a, b) => a.across - b.across);
  for (const cluster of clustersOf(placed)) stack(cluster, height);

  return {
    overTime: false,
    x,
    y: { from: height, to: 0, ticks: [] },
    series: groups.map((group) => ({
      ...group,
      points: Float64Array.from(
        placed.filter((place) => place.group === group).flatMap(({ dot, down }) => [dot.value, down]),
      ),
    })),
    inspect(pointerX, pointerY): Readout | null {
      const distance = ({ across, down }: Place): number => Math.hypot(across - pointerX, down - (pointerY ?? down));
      const nearest = placed.toSorted((a, b) => distance(a) - distance(b)).at(0);
      if (!nearest || distance(nearest) > REACH_PX) return null;
      const { group, dot } = nearest;
      const rows = [{ label: group.name, value: formatMetric(dot.value, unit), colour: group.colour }];
      return { title: dot.name, rows, open: dot.open };
    },
  };
}

/** Runs of dots in which each touches the next. */
function clustersOf(sorted: Place[]): Place[][] {
  const starts = sorted.flatMap(({ across }, at) => (at === 0 || across - sorted[at - 1].across >= DOT_PX ? [at] : []));
  return starts.map((start, index) => sorted.slice(start, starts.at(index + 1)));
}

/** Puts each dot in the innermost row that has room for it. Too many rows move closer together. */
function stack(cluster: Place[], height: number): void {
  const rowEnds: number[] = [];
  const rows = cluster.map(({ across }) => {
    const free = rowEnds.findIndex((end) => across - end >= DOT_PX);
    const row = free < 0 ? rowEnds.length : free;
    rowEnds[row] = across;
    return row;
  });
  const step = Math.min(DOT_PX, (height - DOT_PX) / rowEnds.length);
  rows.forEach((row, at) => (cluster[at].down = height / 2 + Math.ceil(row / 2) * (row % 2 ? -step : step)));
}

/** Ratios are what is judged, so the scale is logarithmic unless a value is zero. */
function valueScale(values: number[], unit: MetricUnit, width: number): Scale {
  const format = (value: number): string =>
    formatMetric(value, unit)
      .replace(/(\.\d*?)0+%$/, '$1%')
      .replace('.%', '%')
      .replace(' threads', '');
  const [from, to] = [Math.min(...values), Math.max(...values)];
  const scale = from > 0 ? logScale({ from, to }, width, format, LABEL_PX) : linearScale(to, width / 3, format);
  return horizontal(scale, width);
}
