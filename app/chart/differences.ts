import type { ComparedMetric, Metric } from '../api';
import { formatFactor } from '../compare/wording';
import { clamp } from '../time/ranges';
import { fractionOn, type Scale } from './scales';

// The table of a comparison's differences, in the window and in the HTML report alike.

const TOPICS: Record<Metric['topic'], string> = {
  pauses: 'Pauses',
  phases: 'Phases',
  references: 'References',
  locks: 'Locks',
  queues: 'Task queues',
  counters: 'Counters',
  load: 'Load',
};

const FIRST_ROWS = 8;

function rank({ verdict }: ComparedMetric): number {
  return verdict === 'worse' ? 0 : verdict === 'better' ? 1 : 2;
}

function changesFirst(metrics: ComparedMetric[]): ComparedMetric[] {
  return metrics.toSorted((a, b) => rank(a) - rank(b));
}

/** The metrics that decide the verdict, and then the rest by topic, those with a proven change first. */
export function metricSections(metrics: ComparedMetric[]): { title: string; rows: ComparedMetric[] }[] {
  const deciding = changesFirst(metrics.filter(({ gated }) => gated));
  const topics = Object.entries(TOPICS)
    .map(([name, title]) => ({
      title,
      rows: changesFirst(metrics.filter(({ gated, topic }) => !gated && topic === name)),
    }))
    .filter(({ rows }) => rows.length > 0)
    .sort((a, b) => rank(a.rows[0]) - rank(b.rows[0]));
  return deciding.length > 0 ? [{ title: 'Decide the verdict', rows: deciding }, ...topics] : topics;
}

/** Whether a row shows while its section is folded. A clear change is never folded away. */
export function isProminent({ name, gated, verdict, ratio }: ComparedMetric, index: number): boolean {
  const isDullDetail = verdict === null && name.includes(':') && ratio !== null && ratio > 0.5 && ratio < 2;
  return gated || (index < FIRST_ROWS && !isDullDetail) || verdict === 'worse' || verdict === 'better';
}

/** A wider scale would leave the margin too thin to see. */
const REACHES = [1.5, 2, 4, 10];

/** Logarithmic and centred on 1, so that half and double lie equally far out. */
export function ratioScale(metrics: ComparedMetric[], margin: number): Scale {
  const factors = metrics
    .flatMap(({ ratio, low, high, gated }) => (gated ? [ratio, low, high] : []))
    .flatMap((factor) => (factor ? [factor, 1 / factor] : []));
  const widest = Math.max(1 + 2 * margin, ...factors);
  const reach = REACHES.find((factor) => factor >= widest) ?? Math.max(...REACHES);
  const ticks = [1 / reach, 1, reach].map((value) => ({
    value,
    label: formatFactor(value).replace(/\.?0+×$/, (zeros) => (value >= 10 ? zeros : '×')),
  }));
  return { from: 1 / reach, to: reach, logarithmic: true, ticks };
}

/** In per cent of the scale. */
export function placeOn(scale: Scale, ratio: number): number {
  return 100 * clamp(fractionOn(scale, ratio), 0, 1);
}

/** Infinite for what the baseline did not have. */
export function drawnRatio({ ratio, baseline, candidate }: ComparedMetric): number | null {
  return ratio ?? (baseline === 0 && candidate ? Infinity : null);
}
