import type { ReactElement } from 'react';
import type { ComparedMetric } from '../../app/api';
import { drawnRatio, placeOn } from '../../app/chart/differences';
import type { Scale } from '../../app/chart/scales';
import { formatInterval } from '../../app/compare/wording';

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
  const { low, high, verdict } = metric;
  const ratio = drawnRatio(metric);
  const beyond = ratio === null ? '' : ratio < scale.from ? 'below' : ratio > scale.to ? 'above' : '';
  const label = low === null ? 'No interval' : `Interval: ${formatInterval(metric)}`;
  return (
    <div className={`ratio-bar is-${verdict ?? 'fact'}`} role="img" aria-label={label} title={label}>
      <i className="ratio-margin" style={spanning(scale, 1 / (1 + margin), 1 + margin)} />
      {low !== null && <i className="ratio-interval" style={spanning(scale, low, high ?? Infinity)} />}
      {ratio !== null && (
        <i
          className={`ratio-point ${beyond} ${low === null ? 'untested' : ''}`}
          style={{ left: `${placeOn(scale, ratio)}%` }}
        />
      )}
    </div>
  );
}
