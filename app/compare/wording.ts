import type { ComparedMetric, MetricUnit } from '../api/comparing';
import { formatBytes, formatCompact, formatCount, formatDuration, formatShare, UNKNOWN } from '../format';
import { entryOf } from '../maps';

const FORMATS: Record<MetricUnit, (value: number) => string> = {
  ms: formatDuration,
  share: formatShare,
  'per-second': (value) => `${formatCompact(value)}/s`,
  'bytes-per-second': (value) => `${formatBytes(value)}/s`,
  threads: (value) => `${value > 0 && value < 0.001 ? '<0.001' : formatCompact(value)} threads`,
  count: (value) => (value < 100 ? formatCompact(value) : formatCount(value)),
  number: formatCompact,
};

export function formatMetric(value: number | null, unit: MetricUnit): string {
  return value === null ? UNKNOWN : FORMATS[unit](value);
}

/** "1.95×", "0.052×" */
export function formatFactor(factor: number): string {
  if (factor > 0 && factor < 0.001) return '<0.001×';
  if (factor >= 100) return factor > 1e6 ? '>1,000,000×' : `${formatCount(factor)}×`;
  if (factor === 0 || factor >= 10) return `${formatCompact(factor)}×`;
  return `${factor < 0.1 ? factor.toPrecision(2) : factor.toFixed(2)}×`;
}

/** The ratio, or "new" and "gone" where a side is zero. */
export function formatRatio({ baseline, candidate, ratio }: ComparedMetric): string {
  if (baseline === null || candidate === null) return UNKNOWN;
  if (ratio === null) return candidate === 0 ? 'same' : 'new';
  return ratio === 0 ? 'gone' : formatFactor(ratio);
}

/** "1.70× to 2.20×" */
export function formatInterval({ low, high }: ComparedMetric): string {
  if (low === null) return UNKNOWN;
  if (high === null) return `${formatFactor(low)} or more`;
  return `${formatFactor(low)} to ${formatFactor(high)}`;
}

export const NO_DIFFERENCES =
  'The logs show no difference in VM, heap or load. Flags are compared only where both sides list them, which GC logs of JDK 9 and later do not.';

/** The gated metrics that are undecided, by what would settle them. */
export function labelsByAdvice(metrics: readonly ComparedMetric[]): [advice: string, labels: string[]][] {
  const labels = new Map<string, string[]>();
  for (const { gated, advice, label } of metrics) if (gated && advice) entryOf(labels, advice, () => []).push(label);
  return [...labels];
}

export function lowered(sentence: string): string {
  return sentence.charAt(0).toLowerCase() + sentence.slice(1);
}

const LISTED = 3;

/** "a, b and c", or "a, b, c and 4 more" */
export function listOf(items: readonly string[]): string {
  const listed = items.length > LISTED + 1 ? [...items.slice(0, LISTED), `${items.length - LISTED} more`] : items;
  return listed.length < 2 ? listed.join() : `${listed.slice(0, -1).join(', ')} and ${listed[listed.length - 1]}`;
}
