import type { ReactElement } from 'react';
import type { Figures, LockFigures } from '../../../app/api';
import { formatCompact, formatCount, formatDuration, UNKNOWN } from '../../../app/format';
import { Chart } from '../../chart/Chart';
import { MEASURED, ViewFrame, type Badge, type Headline } from '../ViewFrame';
import { lockTable } from './tables';
import { describeWaiting } from './waiting-chart';

const ESTIMATED: Badge = { label: 'estimated', hint: 'Some of these waits are inferred from samples, not timed.' };

export function LocksView({ figures: { locks } }: { figures: Figures }): ReactElement {
  return (
    <ViewFrame
      name="locks"
      title="Lock contention"
      figures={locks}
      badge={locks.ranking.every((row) => row.evidence === 'measured') ? MEASURED : ESTIMATED}
      headline={headlineOf(locks)}
      chart={<Chart view="locks" label="Threads waiting for locks, over time" describe={describeWaiting} />}
      rankings={[lockTable(locks.ranking)]}
    />
  );
}

function headlineOf({ samples, ranking, waitingThreads, waitMs }: LockFigures): Headline {
  if (samples === 0 && ranking.length === 0) return { figure: UNKNOWN, meaning: 'no lock samples here', details: [] };
  const sampled = (
    <>
      <b>{formatCount(samples)}</b> {samples === 1 ? 'sample' : 'samples'}
    </>
  );
  const timed = ranking.length === 0 || ranking.some((row) => row.waitMs !== null);
  if (!timed) return { figure: UNKNOWN, meaning: 'waiting time is not in the log', details: [sampled] };
  if (waitingThreads === null) {
    return { figure: formatDuration(waitMs), meaning: 'waited, over all threads', details: [sampled] };
  }
  const waited = (
    <>
      <b>{formatDuration(waitMs)}</b> waited in all
    </>
  );
  return { figure: formatCompact(waitingThreads), meaning: 'threads waiting on average', details: [waited, sampled] };
}
