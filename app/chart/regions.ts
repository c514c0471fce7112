import type { RegionMap } from '../api';
import { formatCount } from '../format';
import { formatMoment } from '../time/labels';
import { timeAt } from '../time/ranges';
import { timeScale } from '../time/ticks';
import { Cells, channelsOf, slotAt } from './cells';
import type { Canvas, Drawing, Palette, Readout } from './drawing';
import { linearScale } from './scales';

/** Unused regions recede, so that the heap's contents stand out. */
function coloursOf(states: string[], palette: Palette): string[] {
  let used = 0;
  return states.map((state) => {
    if (/uncommitted/i.test(state)) return palette.background;
    return /^(free|empty)/i.test(state) ? palette.track : palette.series(++used);
  });
}

/** Region 0 is at the bottom, as the heap fills. */
export function describeRegions({ range, states, stride, rows, cells }: RegionMap, canvas: Canvas): Drawing {
  const buckets = rows > 0 ? cells.length / rows : 0;
  const colours = coloursOf(states, canvas.palette);
  const top = Math.max(1, rows * stride);
  const { ticks } = linearScale(top, canvas.height, formatCount, 1, 1);
  return {
    overTime: true,
    x: timeScale(canvas.axis, range, canvas.width),
    y: { from: 0, to: top, ticks: ticks.filter(({ value }) => value <= top) },
    legend: states.map((name, index) => ({ name, colour: colours[index], symbol: 'square' })),
    emptyText: cells.some((cell) => cell > 0) ? undefined : 'No region events in this range',
    paint(_context, _frame, stretch): void {
      const picture = new Cells(buckets, rows);
      const channels = colours.map(channelsOf);
      cells.forEach((cell, at) => {
        if (cell > 0) picture.set(Math.floor(at / rows), rows - 1 - (at % rows), channels[cell - 1]);
      });
      stretch(picture);
    },
    inspect(x, y, frame): Readout | null {
      if (buckets === 0) return null;
      const bucket = slotAt(x, frame.width, buckets);
      const column = cells.subarray(bucket * rows, (bucket + 1) * rows);
      const row = y === null ? null : slotAt(frame.height - y, frame.height, rows);
      const time = timeAt(range, x / frame.width);
      const region =
        row === null ? '' : ` · region ${formatCount(row * stride)}: ${states[column[row] - 1] ?? 'unknown'}`;
      return {
        title: formatMoment(frame.axis, time) + region,
        rows: states.flatMap((label, index) => {
          const count = column.filter((cell) => cell === index + 1).length;
          const value = `${stride > 1 ? 'about ' : ''}${formatCount(count * stride)}`;
          return count > 0 ? [{ label, value, colour: colours[index] }] : [];
        }),
        event: { tables: ['pauses'], time },
      };
    },
  };
}
