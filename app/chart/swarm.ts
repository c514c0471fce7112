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

const DOT_PX = 8;
const REACH_PX = 14;
const LABEL_PX = 70;

/** A dot for each run along one axis. Those that would cover each other stack about the middle. */
export function describeSwarm(groups: SwarmGroup[], unit: MetricUnit, { width, height }: Canvas): Drawing {
  const values = groups.flatMap(({ dots }) => dots.map(({ value }) => value));
  const x = valueScale(values, unit, width);
  const columns = new Map<number, number>();
  const placed = groups.flatMap((group) =>
    group.dots.map((dot) => {
      const across = fractionOn(x, dot.value) * width;
      const column = Math.round(across / DOT_PX);
      const nth = columns.get(column) ?? 0;
      columns.set(column, nth + 1);
      return { group, dot, across, column, level: Math.ceil(nth / 2) * (nth % 2 ? -1 : 1) };
    }),
  );
  type Place = (typeof placed)[number];
  const down = ({ column, level }: Place): number =>
    height / 2 + level * Math.min(DOT_PX, (height - DOT_PX) / (columns.get(column) ?? 1));

  return {
    overTime: false,
    x,
    y: { from: height, to: 0, ticks: [] },
    series: groups.map((group) => ({
      ...group,
      points: Float64Array.from(
        placed.filter((place) => place.group === group).flatMap((place) => [place.dot.value, down(place)]),
      ),
    })),
    inspect(pointerX, pointerY): Readout | null {
      const distance = (place: Place): number =>
        Math.hypot(place.across - pointerX, down(place) - (pointerY ?? down(place)));
      const nearest = placed.toSorted((a, b) => distance(a) - distance(b)).at(0);
      if (!nearest || distance(nearest) > REACH_PX) return null;
      const { group, dot } = nearest;
      const rows = [{ label: group.name, value: formatMetric(dot.value, unit), colour: group.colour }];
      return { title: dot.name, rows, open: dot.open };
    },
  };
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
