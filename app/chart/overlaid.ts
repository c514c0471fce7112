import type { Distribution } from '../api';
import { SIDES } from '../compare/sides';
import { formatDuration, formatShare } from '../format';
import { hull } from '../model/time';
import { slotAt } from './cells';
import { percentileName, slotScale } from './distributions';
import type { Canvas, Drawing, Readout, Series } from './drawing';
import { formatDurationTick, horizontal, linearScale, logScale, positiveExtent } from './scales';
import { SIDE_STYLES } from './side-styles';

const HISTOGRAM_LABEL_PX = 44;
const PERCENTILE_LABEL_PX = 42;

/** The baseline as filled bars, and the candidate as an outline over them. */
export function describeOverlaidHistogram({ bins }: Distribution, { width, height, palette }: Canvas): Drawing {
  const [fill, outline] = SIDES.map((side) => palette.series(SIDE_STYLES[side].series));
  const extent = hull(bins.map(({ fromMs, toMs }) => ({ from: fromMs, to: toMs })));
  const most = Math.max(0, ...bins.flatMap(({ baseline, candidate }) => [baseline, candidate]));
  return {
    overTime: false,
    x: horizontal(logScale(extent, width, formatDurationTick, HISTOGRAM_LABEL_PX), width),
    y: linearScale(most, height, (share) => `${Number((share * 100).toPrecision(2))}%`),
    legend: [
      { name: SIDE_STYLES.baseline.label, colour: fill, symbol: 'square' },
      { name: SIDE_STYLES.candidate.label, colour: outline, symbol: 'frame' },
    ],
    paint(context, frame): void {
      // One long pause beside a million short ones must still show.
      const top = (share = 0): number => (share === 0 ? height : Math.min(height - 3, Math.round(frame.y(share))));
      bins.forEach(({ fromMs, toMs, baseline, candidate }, slot) => {
        const [left, right] = [fromMs, toMs].map((edge) => Math.round(frame.x(edge)));
        context.globalAlpha = 0.5;
        context.fillStyle = fill;
        context.fillRect(left, top(baseline), right - left, height - top(baseline));
        if (candidate === 0) return;
        context.fillStyle = outline;
        context.globalAlpha = 0.14;
        context.fillRect(left, top(candidate), right - left, height - top(candidate));
        context.globalAlpha = 1;
        context.fillRect(left, top(candidate), right - left, 2);
        for (const [x, neighbour] of [
          [left, slot - 1],
          [right - 2, slot + 1],
        ]) {
          context.fillRect(x, top(candidate), 2, Math.max(0, top(bins[neighbour]?.candidate) - top(candidate)));
        }
      });
    },
    inspect(x, _y, frame): Readout | null {
      const bin = bins.find(({ fromMs, toMs }) => x >= frame.x(fromMs) && x <= frame.x(toMs));
      if (!bin) return null;
      return {
        title: `${formatDuration(bin.fromMs)} – ${formatDuration(bin.toMs)}`,
        rows: SIDES.map((side) => ({ label: SIDE_STYLES[side].label, value: formatShare(bin[side]) })),
      };
    },
  };
}

export function describeOverlaidPercentiles(
  { percentiles }: Distribution,
  { width, height, palette }: Canvas,
): Drawing {
  const series = SIDES.map((side): Series => {
    const { label, series: colour, line } = SIDE_STYLES[side];
    const points = percentiles.flatMap((step, slot) => (step[side] === null ? [] : [slot + 0.5, step[side]]));
    return { name: label, colour: palette.series(colour), symbol: line, points: Float64Array.from(points) };
  });
  const names = percentiles.map(({ percentile }) => percentileName(percentile));
  return {
    overTime: false,
    x: slotScale(names, 0.5, width, PERCENTILE_LABEL_PX),
    y: logScale(positiveExtent(series.map(({ points }) => points)), height, formatDurationTick),
    series,
    inspect(x): Readout | null {
      const slot = slotAt(x, width, percentiles.length);
      const step = percentiles.at(slot);
      if (!step) return null;
      const rows = SIDES.map((side) => ({ label: SIDE_STYLES[side].label, value: formatDuration(step[side]) }));
      return { title: names[slot], rows };
    },
  };
}
