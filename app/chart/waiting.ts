import type { Charts } from '../api';
import { formatCompact } from '../format';
import { slotAt } from './cells';
import type { Canvas, Drawing, Readout } from './drawing';
import { linearScale } from './scales';
import { timeAt } from '../time/ranges';
import { timeScale } from '../time/ticks';
import { formatThreads, withoutPackage } from './lock-names';

/** The most awaited lock gets the view's own hue. */
const COLOUR_ORDER = [2, 1, 4, 3, 0, 5, 6];

/** Threads waiting, stacked by lock. */
export function describeWaiting({ range, locks: { series } }: Charts, canvas: Canvas): Drawing {
  const buckets = series.at(0)?.values.length ?? 0;
  const colours = series.map((_, index) => canvas.palette.series(COLOUR_ORDER[index % COLOUR_ORDER.length]));
  const sampled = (bucket: number): boolean => series.some(({ values }) => !Number.isNaN(values[bucket]));
  const totals = Array.from({ length: buckets }, (_, bucket) =>
    series.reduce((total, { values }) => total + (values[bucket] || 0), 0),
  );

  return {
    overTime: true,
    x: timeScale(canvas.axis, range, canvas.width),
    y: linearScale(Math.max(0, ...totals), canvas.height, formatCompact),
    legend: series.map(({ name }, index) => ({ name: withoutPackage(name), colour: colours[index], symbol: 'square' })),
    emptyText: totals.some((_, bucket) => sampled(bucket)) ? undefined : 'No lock waits recorded in this range',

    paint(context, frame): void {
      const edge = (bucket: number): number => Math.round((bucket * frame.width) / buckets);
      const stacked = new Float64Array(buckets);
      series.forEach(({ values }, index) => {
        context.fillStyle = colours[index];
        values.forEach((value, bucket) => {
          if (!(value > 0)) return;
          const bottom = Math.round(frame.y(stacked[bucket]));
          stacked[bucket] += value;
          const top = Math.round(frame.y(stacked[bucket]));
          context.fillRect(edge(bucket), top, Math.max(1, edge(bucket + 1) - edge(bucket)), bottom - top);
        });
      });
      // A sampled calm must not look like no samples.
      context.fillStyle = colours[0];
      totals.forEach((total, bucket) => {
        if (frame.y(total) < frame.height - 1 || !sampled(bucket)) return;
        context.fillRect(edge(bucket), frame.height - 1, Math.max(1, edge(bucket + 1) - edge(bucket)), 1);
      });
    },

    inspect(x, _y, frame): Readout | null {
      const bucket = slotAt(x, frame.width, buckets);
      if (!sampled(bucket)) return null;
      return {
        title: `${formatThreads(totals[bucket])} threads waiting`,
        rows: series.flatMap(({ name, values }, index) =>
          values[bucket] > 0
            ? [{ label: withoutPackage(name), value: formatThreads(values[bucket]), colour: colours[index] }]
            : [],
        ),
        event: { tables: ['lockSamples', 'waits', 'threadDumps'], time: timeAt(range, x / frame.width) },
      };
    },
  };
}
