import type { ReactElement } from 'react';
import type { ComparedMetric } from '../../app/api';
import { fractionOn, type Scale } from '../../app/chart/scales';
import { formatFactor, formatInterval } from '../../app/compare/wording';
import { clamp } from '../../app/time/ranges';

/** A wider scale would leave the margin too thin to see. */
const REACHES = [1.5, 2, 4, 10];

/** Logarithmic and centred on 1, so that half and double lie equally far out. */
export function ratioScale(metrics: ComparedMetric[], margin: number): Scale {
  const factors = metrics.flatMap(({ ratio, main, verdict }) => (main && verdict && ratio ? [ratio, 1 / ratio] : []));
  const widest = Math.max(1 + margin, ...factors) * 1.2;
  const reach = REACHES.find((factor) => factor >= widest) ?? Math.max(...REACHES);
  const ticks = [1 / reach, 1, reach].map((value) => ({
    value,
    label: formatFactor(value).replace(/\.?0+×$/, (zeros) => (value >= 10 ? zeros : '×')),
  }));
  return { from: 1 / reach, to: reach, logarithmic: true, ticks };
}

function placeOn(scale: Scale, ratio: number): number {
  return 100 * clamp(fractionOn(scale, ratio), 0, 1);
}

function spanning(scale: Scale, low: number, high: number): { left: string; right: string } {
  return { left: `${placeOn(scale, low)}%`, right: `${100 - placeOn(scale, high)}%` };
}

interface RatioBarProps {
  metric: ComparedMetric;
  scale: Scale;
  margin: number;
}

/** The ratio and its interval against the margin. What lies beyond the scale is an arrow at its edge. */
export function RatioBar({ metric, scale, margin }: RatioBarProps): ReactElement {
  const { low, high, verdict, baseline, candidate } = metric;
  const ratio = metric.ratio ?? (baseline === 0 && candidate ? Infinity : null);
  const beyond = ratio === null ? '' : ratio < scale.from ? 'below' : ratio > scale.to ? 'above' : '';
  const label = low === null ? 'No interval' : `Interval: ${formatInterval(metric)}`;
  return (
    <div className={`ratio-bar is-${verdict ?? 'fact'}`} role="img" aria-label={label} title={label}>
      <i className="ratio-margin" style={spanning(scale, 1 / (1 + margin), 1 + margin)} />
      {low !== null && <i className="ratio-interval" style={spanning(scale, low, high ?? Infinity)} />}
      {ratio !== null && <i className={`ratio-point ${beyond}`} style={{ left: `${placeOn(scale, ratio)}%` }} />}
    </div>
  );
}
