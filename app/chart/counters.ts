import type { Panels } from '../api';
import { formatCompact } from '../format';
import type { Canvas, Drawing } from './drawing';
import { describePoints, LINE_SYMBOLS, styled } from './points';
import { logScale, positiveExtent, withZero } from './scales';

/** Counters lie many decades apart, so the scale is logarithmic. */
export function describeCounters({ range, traces }: Panels['counters'], canvas: Canvas): Drawing {
  return describePoints(range, canvas, {
    series: styled(traces, LINE_SYMBOLS, [], canvas),
    y: withZero(
      logScale(positiveExtent(traces.map(({ points }) => points)), canvas.height, formatCompact),
      canvas.height,
    ),
    format: formatCompact,
    emptyText: 'No counts in this range',
  });
}
