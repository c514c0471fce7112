import type { PauseChart } from '../api';
import { formatCompact, formatCount, formatDuration } from '../format';
import { slotAt } from './cells';
import type { Canvas, Drawing, Readout } from './drawing';
import { formatDurationTick, linearScale, logScale, positiveExtent, type Scale } from './scales';

type Bins = Extract<PauseChart, { name: 'histogram' }>['bins'];
type Steps = Extract<PauseChart, { name: 'percentiles' }>['steps'];

const NO_PAUSES = 'No pauses in this range';

/** Equal slots, labelled at `place` within each, as often as labels of that width fit. */
export function slotScale(labels: string[], place: number, widthPx: number, labelPx: number): Scale {
  const every = Math.ceil((labels.length * labelPx) / widthPx);
  const ticks = labels.map((label, slot) => ({ value: slot + place, label })).filter((_, slot) => slot % every === 0);
  return { from: 0, to: Math.max(1, labels.length), ticks };
}

export function describeHistogram(bins: Bins, { width, height, palette }: Canvas): Drawing {
  const most = Math.max(0, ...bins.map((bin) => bin.count));
  const edges = bins.map((bin) => formatDuration(bin.fromMs));
  return {
    overTime: false,
    x: slotScale(edges, 0, width, 58),
    y: linearScale(most, height, formatCompact, 1, 1),
    legend: [{ name: 'Pauses in the visible range', colour: palette.pauses, symbol: 'square' }],
    emptyText: most === 0 ? NO_PAUSES : undefined,
    paint(context, frame): void {
      context.fillStyle = palette.pauses;
      bins.forEach(({ count }, slot) => {
        // One long pause beside a million short ones must still show.
        const barHeight = count === 0 ? 0 : Math.max(2, height - frame.y(count));
        context.fillRect(frame.x(slot), height - barHeight, Math.max(1, frame.x(1) - 1), barHeight);
      });
    },
    inspect(x): Readout | null {
      const bin = bins.at(slotAt(x, width, bins.length));
      if (!bin) return null;
      const title = `${formatDuration(bin.fromMs)} – ${formatDuration(bin.toMs)}`;
      return { title, rows: [{ label: 'Pauses', value: formatCount(bin.count) }] };
    },
  };
}

export function percentileName(percentile: number): string {
  return percentile === 100 ? 'max' : `p${percentile}`;
}

export function describePercentiles(steps: Steps, { width, height, palette }: Canvas): Drawing {
  const points = Float64Array.from(steps.flatMap(({ ms }, slot) => [slot + 0.5, ms]));
  const names = steps.map((step) => percentileName(step.percentile));
  return {
    overTime: false,
    x: slotScale(names, 0.5, width, 42),
    y: logScale(positiveExtent([points]), height, formatDurationTick),
    series: [{ name: 'Pauses in the visible range', points, colour: palette.pauses, symbol: 'line' }],
    emptyText: steps.length === 0 ? NO_PAUSES : undefined,
    inspect(x): Readout | null {
      const step = steps.at(slotAt(x, width, steps.length));
      return step
        ? { title: percentileName(step.percentile), rows: [{ label: 'Pause', value: formatDuration(step.ms) }] }
        : null;
    },
  };
}
