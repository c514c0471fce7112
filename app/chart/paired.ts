import type { Axis, Charts, Dots, PauseChart, QueueChart, SharedAxis, Sides } from '../api';
import { bySide, otherSide } from '../compare/sides';
import type { Range } from '../model/time';
import type { SideName } from '../session/manifest';
import { contains, shifted, timeAt } from '../time/ranges';
import type { Canvas, Drawing } from './drawing';
import { sharedScale } from './scales';

/** A run's place in a comparison. Its ranges are on its own axis. */
export interface Placing {
  run: string;
  /** Its own time, less this, is the shared time. */
  origin: number;
  /** The part of it that is compared. */
  span: Range;
  warmUp: Range[];
}

/** One run of a side, moved onto the shared axis. */
export interface SideCharts extends Placing {
  charts: Charts;
  /** The shared axis, with this run's gaps and restarts. */
  axis: Axis;
}

/** A side is null where its run has no place on the axis. */
export type PairedCharts = Sides<SideCharts | null>;

export function asAxis({ clock, span }: SharedAxis, zoneMinutes: number | null): Axis {
  const lives = [{ from: span.from, uptimeZero: clock === 'elapsed' ? 0 : null, begins: null }];
  return { clock: clock === 'elapsed' ? 'uptime' : clock, span, zoneMinutes, lives, gaps: [] };
}

/** Moves a run's charts onto the shared axis, and drops what lies outside its compared part. */
export function placeCharts(charts: Charts, own: Axis, shared: Axis, placing: Placing): SideCharts {
  const { origin, span } = placing;
  const { range, locks, schedulers } = charts;
  const movePoints = (points: Float64Array): Float64Array =>
    points
      .filter((_, at) => contains(span, points[at - (at % 2)]))
      .map((value, at) => (at % 2 ? value : value - origin));
  const keepBuckets = ({ name, values }: Buckets): Buckets => ({
    name,
    values: values.map((value, at) => (contains(span, timeAt(range, (at + 0.5) / values.length)) ? value : NaN)),
  });
  const later = own.lives
    .filter(({ begins, from }) => begins && from > span.from && from <= span.to)
    .map(({ from, begins }) => ({ ...shared.lives[0], from: from - origin, begins }));
  const gaps = own.gaps.map((gap) => ({ ...gap, ...shifted(gap, -origin) }));
  return {
    ...placing,
    axis: { ...shared, lives: [...shared.lives, ...later], gaps },
    charts: {
      range: shifted(range, -origin),
      locks: { series: locks.series.map(keepBuckets) },
      pauses: movePauses(charts.pauses, movePoints),
      queues: moveQueues(charts.queues, placing),
      schedulers: schedulers && {
        ...schedulers,
        lanes: schedulers.lanes.map(keepBuckets),
        queueLengths: schedulers.queueLengths.map(keepBuckets),
      },
    },
  };
}

type Buckets = Charts['locks']['series'][number];

function movePauses(chart: PauseChart, move: (points: Float64Array) => Float64Array): PauseChart {
  const moveAll = (lists: Dots[]): Dots[] => lists.map(({ name, points }) => ({ name, points: move(points) }));
  if ('kinds' in chart) return { ...chart, kinds: moveAll(chart.kinds), threadPauses: moveAll(chart.threadPauses) };
  if ('traces' in chart) return { ...chart, traces: moveAll(chart.traces) };
  if ('dots' in chart) return { ...chart, dots: moveAll(chart.dots) };
  if (!('types' in chart)) return chart;
  const types = chart.types.map(({ type, count, ms, perSecond }) => ({
    type,
    count: move(count),
    ms: move(ms),
    perSecond: move(perSecond),
  }));
  return { ...chart, types };
}

function moveQueues(chart: QueueChart, { origin, span }: Placing): QueueChart {
  const keepsColumn = (_: number, column: number): boolean => contains(span, chart.times[column]);
  const keepsCell = (value: number, cell: number): boolean => keepsColumn(value, Math.floor(cell / chart.lanes.length));
  return {
    ...chart,
    times: chart.times.filter(keepsColumn).map((time) => time - origin),
    counts: chart.counts.filter(keepsColumn),
    work: chart.work.filter(keepsCell),
    load: chart.load.filter(keepsCell),
  };
}

/** Gives both sides the same series in the same order, so that a kind or a lock looks alike in both. */
export function withSameSeries(paired: PairedCharts): PairedCharts {
  const { baseline, candidate } = paired;
  if (!baseline || !candidate) return paired;
  const both = [baseline.charts, candidate.charts];

  function matched<Item>(
    own: Item[],
    listOf: (charts: Charts) => Item[],
    keyOf: (item: Item) => string,
    empty: (like: Item) => Item,
  ): Item[] {
    const all = new Map(both.flatMap(listOf).map((item) => [keyOf(item), item]));
    return [...all].map(([key, like]) => own.find((item) => keyOf(item) === key) ?? empty(like));
  }
  const NONE = new Float64Array();
  const nameOf = ({ name }: { name: string }): string => name;

  function matchPauses(chart: PauseChart): PauseChart {
    type Lists = Partial<Record<'kinds' | 'threadPauses' | 'traces' | 'dots', Dots[]>>;
    const dots = (key: keyof Lists): Dots[] => {
      const listOf = ({ pauses }: Pick<Charts, 'pauses'>): Dots[] => (pauses as Lists)[key] ?? [];
      return matched(listOf({ pauses: chart }), listOf, nameOf, ({ name }) => ({ name, points: NONE }));
    };
    if ('kinds' in chart) return { ...chart, kinds: dots('kinds'), threadPauses: dots('threadPauses') };
    if ('traces' in chart) return { ...chart, traces: dots('traces') };
    if ('dots' in chart) return { ...chart, dots: dots('dots') };
    if (!('types' in chart)) return chart;
    const types = matched(
      chart.types,
      ({ pauses }) => ('types' in pauses ? pauses.types : []),
      ({ type }) => type,
      ({ type }) => ({ type, count: NONE, ms: NONE, perSecond: NONE }),
    );
    return { ...chart, types };
  }

  return bySide((side) => {
    const own = { baseline, candidate }[side];
    const series = matched(
      own.charts.locks.series,
      ({ locks }) => locks.series,
      nameOf,
      ({ name, values }) => ({ name, values: values.map(() => NaN) }),
    );
    return { ...own, charts: { ...own.charts, locks: { series }, pauses: matchPauses(own.charts.pauses) } };
  });
}

/** `peer` is the other side's, for a chart that holds a scale of its own. */
export type DescribeSide = (charts: Charts, canvas: Canvas, peer: Charts) => Drawing;

/** One side's chart, on a scale that holds the other's too, with its warm-up shaded. */
export function describeSide(
  own: SideCharts,
  paired: PairedCharts,
  side: SideName,
  canvas: Canvas,
  describe: DescribeSide,
): Drawing {
  const peer = (paired[otherSide(side)] ?? own).charts;
  const drawing = describe(own.charts, canvas, peer);
  const warmUp = own.warmUp.map((range) => shifted(range, -own.origin));
  const { text } = canvas.palette;
  const legend = [...(drawing.legend ?? drawing.series ?? [])];
  if (paired.baseline?.warmUp.length || paired.candidate?.warmUp.length) {
    legend.push({ name: 'Warm-up, not judged', colour: canvas.palette.muted, symbol: 'frame' });
  }
  return {
    ...drawing,
    y: sharedScale(drawing.y, describe(peer, canvas, own.charts).y),
    legend,
    paint(context, frame, stretch): void {
      drawing.paint?.(context, frame, stretch);
      for (const { from, to } of warmUp) {
        const [left, right] = [frame.x(from), frame.x(to)];
        context.fillStyle = frame.palette.panel;
        context.globalAlpha = 0.6;
        context.fillRect(left, 0, right - left, frame.height);
        context.fillStyle = text;
        context.globalAlpha = 0.45;
        for (const x of [left, right - 1]) context.fillRect(x, 0, 1, frame.height);
        for (const y of [0, frame.height - 1]) context.fillRect(left, y, right - left, 1);
      }
    },
  };
}
