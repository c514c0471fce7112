import type { Dots } from '../api';
import type { Range } from '../model/time';
import { formatMoment } from '../time/labels';
import { timeScale } from '../time/ticks';
import type { Canvas, Drawing, EventTarget, Frame, Painter, Readout, Series, SymbolName } from './drawing';
import type { Format, Scale } from './scales';

/** Points over time, and the tables in which a click looks for their events. */
export interface PointSeries extends Series {
  tables: EventTarget['tables'];
}

interface PointChart {
  series: PointSeries[];
  y: Scale;
  format: Format;
  emptyText: string;
  yIsDuration?: boolean;
}

const REACH_PX = 28;
/** An event that is wider than this shows how long it lasted. */
const VISIBLE_LENGTH_PX = 6;

// Six symbols against seven colours, so that no two of the first 42 kinds look alike.
export const DOT_SYMBOLS: SymbolName[] = ['circle', 'triangle', 'square', 'diamond', 'wedge', 'plus'];
export const LINE_SYMBOLS: SymbolName[] = ['line', 'line', 'dashes', 'dots', 'dashes', 'dots'];

export function styled(
  lists: Dots[],
  symbols: SymbolName[],
  tables: EventTarget['tables'],
  { palette }: Canvas,
): PointSeries[] {
  return lists.map(({ name, points }, index) => ({
    name,
    points,
    tables,
    colour: palette.series(index),
    symbol: symbols[index % symbols.length],
  }));
}

/** Dots or lines over time. The pointer reads the nearest point. */
export function describePoints(range: Range, canvas: Canvas, chart: PointChart): Drawing {
  const { series, y, yIsDuration } = chart;
  const drawsLengths = yIsDuration && canvas.axis.clock !== 'order';
  return {
    overTime: true,
    x: timeScale(canvas.axis, range, canvas.width),
    y,
    yIsDuration,
    series,
    emptyText: series.some(({ points }) => points.length > 0) ? undefined : chart.emptyText,
    paint: drawsLengths ? (context, frame): void => paintLengths(context, frame, series) : undefined,
    inspect: (x, pointerY, frame) => inspectNearest(chart, x, pointerY, frame),
  };
}

function paintLengths(context: Painter, frame: Frame, series: Series[]): void {
  context.globalAlpha = 0.45;
  for (const { points, colour } of series) {
    context.fillStyle = colour;
    for (let index = 0; index < points.length; index += 2) {
      const right = frame.x(points[index]);
      const left = frame.x(points[index] - points[index + 1]);
      if (right - left > VISIBLE_LENGTH_PX) context.fillRect(left, frame.y(points[index + 1]) - 1.5, right - left, 3);
    }
  }
}

function inspectNearest(chart: PointChart, x: number, y: number | null, frame: Frame): Readout | null {
  let nearest: { series: PointSeries; time: number; value: number } | null = null;
  let least = Infinity;
  for (const series of chart.series) {
    const { points } = series;
    for (let index = 0; index < points.length; index += 2) {
      const across = Math.abs(frame.x(points[index]) - x);
      if (across > REACH_PX) continue;
      const distance = Math.hypot(across, frame.y(points[index + 1]) - (y ?? frame.y(points[index + 1])));
      if (!(distance < least)) continue;
      least = distance;
      nearest = { series, time: points[index], value: points[index + 1] };
    }
  }
  if (!nearest) return null;
  const { series, time, value } = nearest;
  return {
    title: formatMoment(frame.axis, time),
    rows: [{ label: series.name, value: chart.format(value), colour: series.colour }],
    event:
      series.tables.length > 0
        ? { tables: series.tables, time, durationMs: chart.yIsDuration ? value : undefined }
        : undefined,
  };
}
