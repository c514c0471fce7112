import type { ReactElement } from 'react';
import type { Figures, LockFigures } from '../../../app/api';
import { formatCount, formatDuration, formatShare, UNKNOWN } from '../../../app/format';
import { Chart } from '../../chart/Chart';
import { counted, detail, DUMP_SAMPLES, MEASURED, plural, type Badge, type Headline } from '../headline';
import { durationTable } from '../pauses/tables';
import { View } from '../View';
import { formatThreads } from '../../../app/chart/lock-names';
import { lockTable } from './tables';
import { describeWaiting } from '../../../app/chart/waiting';

const BADGES: Record<LockFigures['evidence'], Badge> = {
  measured: MEASURED,
  derived: DUMP_SAMPLES,
  suspected: {
    label: 'suspected',
    hint: 'Signs of contention. This VM does not time its locks, so nothing is proved.',
  },
};

export function LocksView({ figures }: { figures: Figures }): ReactElement {
  const { locks } = figures;
  const pinning = {
    ...durationTable('Pinned virtual threads', locks.pinned),
    footnote: 'Each blocked while it held its carrier thread. None of it counts as waiting for a lock.',
  };
  return (
    <View
      name="locks"
      figures={figures}
      badge={BADGES[locks.evidence]}
      headline={lockHeadline(locks)}
      charts={{ label: 'Lock chart', value: 'waiting', options: { waiting: 'Waiting' } }}
      chart={(controls) => (
        <Chart
          view="locks"
          answer="charts"
          label="Threads waiting for locks, over time"
          describe={describeWaiting}
          controls={controls}
        />
      )}
      chartless={locks.evidence === 'suspected'}
      preferredPanel={locks.evidence === 'derived' ? 'threadDumps' : undefined}
      rankings={[lockTable(locks.ranking, locks.waits > 0), pinning]}
    />
  );
}

export function lockHeadline(locks: LockFigures): Headline {
  const { evidence, ranking, waitingThreads, dumps } = locks;
  if (evidence === 'measured') return measuredHeadline(locks);
  if (evidence === 'suspected') {
    const details = ['this VM does not time its locks'];
    if (ranking.length === 0) return { figure: UNKNOWN, meaning: 'no suspect here', details };
    return { figure: formatCount(ranking.length), meaning: plural(ranking.length, 'suspect'), details };
  }
  if (waitingThreads === null) return { figure: UNKNOWN, meaning: 'no thread dump here', details: [] };
  const details = [counted(dumps, 'dump'), 'no wait was timed'];
  return { figure: formatThreads(waitingThreads), meaning: 'threads seen waiting, on average', details };
}

function measuredHeadline(locks: LockFigures): Headline {
  const { samples, waits, ranking, waitingThreads, waitMs, pausedMs, leastThresholdMs, pinned } = locks;
  const recorded = waits > 0 || leastThresholdMs !== null;
  if (samples === 0 && ranking.length === 0 && !recorded) {
    return { figure: UNKNOWN, meaning: 'no lock samples here', details: [] };
  }
  const pins = pinned.reduce((sum, { count }) => sum + count, 0);
  const details = [
    samples > 0 && counted(samples, 'sample'),
    recorded &&
      detail(
        '',
        formatCount(waits),
        plural(waits, 'wait') + (leastThresholdMs ? ` over ${formatDuration(leastThresholdMs)}` : ''),
      ),
    pausedMs !== null &&
      waitMs !== null &&
      pausedMs > 0 &&
      detail('', formatShare(pausedMs / waitMs), 'inside GC pauses'),
    pins > 0 && <span className="warning">also {formatCount(pins)} × pinned</span>,
  ];
  const timed = waitMs !== null && (ranking.length === 0 || ranking.some((row) => row.waitMs !== null));
  if (!timed) return { figure: UNKNOWN, meaning: 'waiting time is not in the log', details };
  if (waitingThreads === null) return { figure: formatDuration(waitMs), meaning: 'waited, over all threads', details };
  return {
    figure: formatThreads(waitingThreads),
    meaning: 'threads waiting on average',
    details: [detail('', formatDuration(waitMs), 'waited in all'), ...details],
  };
}
