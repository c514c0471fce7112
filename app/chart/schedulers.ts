import type { Charts, SchedulerCharts } from '../api';
import { formatCompact, formatCount, formatShare } from '../format';
import { Cells, channelsOf, slotAt } from './cells';
import type { Canvas, Drawing, Frame, Painter, Readout } from './drawing';
import { laneScale, roundStep } from './scales';
import { formatMoment } from '../time/labels';
import { timeAt } from '../time/ranges';
import { timeScale } from '../time/ticks';
import { BAR_LANE_PX, lanesAround } from './lanes';

type Lanes = SchedulerCharts['lanes'];

/** The run queues' share of the plot, and the space between them and the lanes. */
const QUEUE_SHARE = 0.36;
const SPACE_PX = 10;
const QUEUE_COLOURS = [4, 1, 5];

const known = (value: number): boolean => !Number.isNaN(value);

function queueTotals(schedulers: SchedulerCharts | null = null): number[] {
  return Array.from({ length: schedulers?.overview.length ?? 0 }, (_, bucket) =>
    (schedulers?.queueLengths ?? []).reduce((sum, { values }) => sum + (values[bucket] || 0), 0),
  );
}

/** Run-queue length on top, on a scale that holds a peer's too. Below it, a lane for each scheduler, as full as it was busy. */
export function describeSchedulers({ range, schedulers }: Charts, canvas: Canvas, peer?: Charts): Drawing {
  const { palette, height } = canvas;
  const lanes = (schedulers?.lanes ?? []).filter(
    ({ name, values }) => /^\d/.test(name) || values.some((share) => share >= 0.005),
  );
  const queues = (schedulers?.queueLengths ?? [])
    .map((queue, index) => ({ ...queue, colour: palette.series(QUEUE_COLOURS[index % QUEUE_COLOURS.length]) }))
    .filter(({ values }, index) => values.some((length) => (index === 0 ? known(length) : length > 0)));
  const buckets = schedulers?.overview.length ?? 0;
  const names = lanes.map(({ name }) =>
    /^\d/.test(name) ? `s${name}` : name.replace('Dirty', 'dirty').replace(' CPU', ''),
  );

  const totals = queueTotals(schedulers);
  const longest = roundStep(Math.max(1, ...totals, ...queueTotals(peer?.schedulers)));
  const queueBottom = queues.length > 0 ? Math.round(height * QUEUE_SHARE) : 0;
  const lanesTop = queues.length > 0 ? queueBottom + SPACE_PX : 0;
  const lanePx = (height - lanesTop) / Math.max(1, lanes.length);
  const laneTicks = laneScale(names, height - lanesTop).ticks.map(({ value, label }) => ({
    value: lanesTop + value * lanePx,
    label,
  }));
  const queueTicks = [
    { value: 0, label: formatCompact(longest) },
    { value: queueBottom, label: '0' },
  ];
  const queueName = (name: string): string => (name === 'Normal' ? 'Run queue' : `${name} queue`);
  const sampled = (bucket: number): boolean => [...lanes, ...queues].some(({ values }) => known(values[bucket]));

  return {
    overTime: true,
    x: timeScale(canvas.axis, range, canvas.width),
    // In pixels, since the plot holds two scales.
    y: { from: height, to: 0, ticks: [...(queues.length > 0 ? queueTicks : []), ...laneTicks] },
    legend: [
      ...queues.map(({ name, colour }) => ({ name: queueName(name), colour, symbol: 'square' as const })),
      { name: 'Busy', colour: palette.queues, symbol: 'square' },
      { name: 'Idle', colour: palette.track, symbol: 'square' },
    ],
    emptyText: totals.some((_, bucket) => sampled(bucket)) ? undefined : 'No scheduler samples in this range',

    paint(context, frame, stretch): void {
      if (queues.length > 0) {
        context.fillStyle = palette.grid;
        for (const { value } of queueTicks) context.fillRect(0, value, frame.width, 1);
      }
      // Each is drawn over the sum of itself and those after it, which stacks them.
      const rest = [...totals];
      for (const { values, colour } of queues.toReversed()) {
        context.fillStyle = colour;
        paintBuckets(
          context,
          frame,
          values.map((length, bucket) => (known(length) ? rest[bucket] / longest : NaN)),
          queueBottom,
          queueBottom,
        );
        values.forEach((length, bucket) => (rest[bucket] -= length || 0));
      }
      if (lanePx >= BAR_LANE_PX || lanes.length === 0) paintBars(context, frame, lanes, lanesTop);
      else stretch(shades(frame, lanes), lanesTop);
    },

    inspect(x, y, frame): Readout | null {
      const bucket = slotAt(x, frame.width, buckets);
      if (buckets === 0 || !sampled(bucket)) return null;
      const time = timeAt(range, x / frame.width);
      const rows = [
        ...queues.map(({ name, values, colour }) => ({
          label: queueName(name),
          value: values[bucket],
          format: formatCount,
          colour,
        })),
        ...lanesAround(((y ?? 0) - lanesTop) / lanePx, lanes.length).map((lane) => ({
          label: `${/^\d/.test(lanes[lane].name) ? 'Scheduler ' : ''}${lanes[lane].name}`,
          value: lanes[lane].values[bucket],
          format: (share: number): string => `${formatShare(share)} busy`,
        })),
      ];
      return {
        title: formatMoment(frame.axis, time),
        rows: rows
          .filter(({ value }) => known(value))
          .map(({ value, format, ...row }) => ({ ...row, value: format(value) })),
        event: { tables: ['schedulerSamples'], time },
      };
    },
  };
}

/** Shares of `room`, rising from `bottom`. Neighbours of one height are one rectangle. */
function paintBuckets(context: Painter, frame: Frame, shares: Float32Array, bottom: number, room: number): void {
  const edge = (bucket: number): number => Math.round((bucket * frame.width) / shares.length);
  let start = 0;
  for (let end = 1; end <= shares.length; end++) {
    if (shares[end] === shares[start]) continue;
    const filled = Math.max(1, Math.round(room * shares[start]));
    if (shares[start] > 0) context.fillRect(edge(start), bottom - filled, Math.max(1, edge(end) - edge(start)), filled);
    start = end;
  }
}

function paintBars(context: Painter, frame: Frame, lanes: Lanes, top: number): void {
  const edge = (lane: number): number => Math.round(top + (lane * (frame.height - top)) / lanes.length);
  lanes.forEach(({ values }, lane) => {
    const bottom = edge(lane + 1) - 2;
    context.fillStyle = frame.palette.track;
    paintBuckets(
      context,
      frame,
      values.map((share) => Number(known(share))),
      bottom,
      bottom - edge(lane),
    );
    context.fillStyle = frame.palette.queues;
    paintBuckets(context, frame, values, bottom, bottom - edge(lane));
  });
}

function shades(frame: Frame, lanes: Lanes): Cells {
  const cells = new Cells(lanes[0].values.length, lanes.length);
  const [idle, busy] = [frame.palette.track, frame.palette.queues].map(channelsOf);
  lanes.forEach(({ values }, lane) =>
    values.forEach((share, bucket) => {
      if (known(share)) cells.shade(bucket, lane, idle, busy, share);
    }),
  );
  return cells;
}
