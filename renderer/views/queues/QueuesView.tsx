import type { ReactElement } from 'react';
import type { Figures, QueueFigures } from '../../../app/api';
import { formatCount, formatShare, UNKNOWN } from '../../../app/format';
import { Chart } from '../../chart/Chart';
import { shareOf } from '../shares';
import { MEASURED, ViewFrame, type Badge, type Headline } from '../ViewFrame';
import { describeLanes } from './lanes-chart';
import { StealSummary } from './StealSummary';
import { queueTables } from './tables';

const FROM_WORKER_TIMES: Badge = {
  label: 'from worker times',
  hint: 'This log has no task-queue counters, so the workers’ times stand in for them.',
};

export function QueuesView({ figures: { queues } }: { figures: Figures }): ReactElement {
  return (
    <ViewFrame
      name="queues"
      title="Task queues"
      figures={queues}
      badge={queues.evidence === 'measured' ? MEASURED : FROM_WORKER_TIMES}
      headline={headlineOf(queues)}
      chart={<Chart view="queues" label="Work of each worker, over time" describe={describeLanes} />}
      summary={<StealSummary queues={queues} />}
      rankings={queueTables(queues)}
      advice={queues.more && { title: 'How to see more', missing: queues.more }}
    />
  );
}

function headlineOf({ idleShare, imbalance, steals, jobs }: QueueFigures): Headline {
  const times = imbalance === null ? null : `${imbalance.toFixed(2)}×`;
  const stealSuccess = steals && shareOf(steals.success, steals.rounds);
  const counted = jobs > 0 && (
    <>
      <b>{formatCount(jobs)}</b> {jobs === 1 ? 'job' : 'jobs'}
    </>
  );
  if (idleShare !== null) {
    const uneven = times && (
      <>
        busiest worker did <b>{times}</b> the average
      </>
    );
    return { figure: formatShare(idleShare), meaning: 'of worker time idle', details: [counted, uneven] };
  }
  if (times)
    return { figure: times, meaning: 'imbalance', details: [counted, 'the busiest worker’s work over the average'] };
  if (stealSuccess !== null) return { figure: formatShare(stealSuccess), meaning: 'of steals succeeded', details: [] };
  return { figure: UNKNOWN, meaning: 'no parallel work recorded here', details: [] };
}
