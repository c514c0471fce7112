import type { Charts, Trace } from '../api';
import { formatByteRate, formatBytes, formatCompact, formatDuration } from '../format';
import type { Range } from '../model/time';
import type { PauseChartName } from '../session/manifest';
import type { Canvas, Drawing } from './drawing';
import { describePoints, DOT_SYMBOLS, LINE_SYMBOLS, styled, type PointSeries } from './points';
import { byteScale, formatDurationTick, logScale, positiveExtent } from './scales';
import { describeHistogram, describePercentiles } from './distributions';
import { REFERENCE_NAMES, shortKind } from './pause-names';

export const CHART_LABELS: Record<PauseChartName, string> = {
  pauses: 'Pauses',
  heap: 'Heap',
  rates: 'Rates',
  histogram: 'Histogram',
  percentiles: 'Percentiles',
  references: 'References',
  safepoints: 'Safepoints',
};

export const MEASURE_LABELS = { count: 'Count', ms: 'Time', perSecond: 'Per second' };
export type ReferenceMeasure = keyof typeof MEASURE_LABELS;

export function describePauseChart(charts: Charts, canvas: Canvas, measure: ReferenceMeasure): Drawing {
  const drawing = describeKind(charts, canvas, measure);
  const hasPoints = drawing.series?.some(({ points }) => points.length > 0);
  return { ...drawing, missing: hasPoints ? null : charts.pauses.missing };
}

function describeKind({ range, pauses: chart }: Charts, canvas: Canvas, measure: ReferenceMeasure): Drawing {
  switch (chart.name) {
    case 'pauses': {
      const kinds = styled(
        chart.kinds.map((kind) => ({ ...kind, name: shortKind(kind.name) })),
        DOT_SYMBOLS,
        ['pauses'],
        canvas,
      );
      if (kinds.length === 0 && chart.threadPauses.length > 0) {
        // With no pauses to tell them from, as on an Erlang node, each kind gets a shape of its own.
        const series = styled(chart.threadPauses, DOT_SYMBOLS, ['threadPauses'], canvas);
        return describeDurations(series, range, canvas, 'None reported in this range');
      }
      const stalls = chart.threadPauses.map((dots, index): PointSeries => ({
        points: dots.points,
        name: `${dots.name} (one thread)`,
        colour: canvas.palette.series(5 + index),
        symbol: 'cross',
        tables: ['threadPauses'],
      }));
      return describeDurations([...kinds, ...stalls], range, canvas, 'No pauses in this range');
    }
    case 'safepoints': {
      const series = styled(chart.dots, DOT_SYMBOLS, ['safepoints'], canvas);
      return describeDurations(series, range, canvas, 'No safepoints in this range');
    }
    case 'heap':
      return describeBytes(chart.traces, range, canvas, false);
    case 'rates':
      return describeBytes(chart.traces, range, canvas, true);
    case 'histogram':
      return describeHistogram(chart.bins, canvas);
    case 'percentiles':
      return describePercentiles(chart.steps, canvas);
    case 'references': {
      const types = chart.types.map((type) => ({ name: REFERENCE_NAMES[type.type], points: type[measure] }));
      const untimed = measure !== 'count' && chart.types.some((type) => type.count.length > 0);
      const extent = positiveExtent(types.map(({ points }) => points));
      return describePoints(range, canvas, {
        series: styled(types, DOT_SYMBOLS, ['pauses'], canvas),
        y: logScale(extent, canvas.height, measure === 'ms' ? formatDurationTick : formatCompact),
        format: measure === 'ms' ? formatDuration : formatCompact,
        emptyText: untimed ? 'The log gives no time for each type' : 'No references in this range',
      });
    }
  }
}

function describeDurations(series: PointSeries[], range: Range, canvas: Canvas, emptyText: string): Drawing {
  const y = logScale(positiveExtent(series.map(({ points }) => points)), canvas.height, formatDurationTick);
  return describePoints(range, canvas, { series, y, format: formatDuration, emptyText, yIsDuration: true });
}

function describeBytes(traces: Trace[], range: Range, canvas: Canvas, perSecond: boolean): Drawing {
  const most = positiveExtent(traces.map(({ points }) => points))?.to ?? 0;
  const named = perSecond ? traces.map((trace) => ({ ...trace, name: `${trace.name}, per second` })) : traces;
  return describePoints(range, canvas, {
    series: styled(named, LINE_SYMBOLS, ['pauses'], canvas),
    y: byteScale(most, canvas.height),
    format: perSecond ? formatByteRate : formatBytes,
    emptyText: 'No collections in this range',
  });
}
