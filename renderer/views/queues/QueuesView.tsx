import { useState, type ReactElement } from 'react';
import type { Figures, QueueFigures, SchedulerFigures } from '../../../app/api';
import { formatCount, formatShare, UNKNOWN } from '../../../app/format';
import { Chart } from '../../chart/Chart';
import { counted, detail, MEASURED, type Badge, type Headline } from '../headline';
import { formatThreads } from '../../../app/chart/lock-names';
import { shareOf } from '../shares';
import { View } from '../View';
import { describeLanes } from '../../../app/chart/lanes';
import { schedulerTables } from './scheduler-tables';
import { describeSchedulers } from '../../../app/chart/schedulers';
import { StealSummary } from './StealSummary';
import { queueTables } from './tables';

const FROM_WORKER_TIMES: Badge = {
  label: 'from worker times',
  hint: 'This log has no task-queue counters, so the workers’ times stand in for them.',
};

const CHART_LABELS = { schedulers: 'Schedulers', workers: 'GC workers' };

export function QueuesView({ figures }: { figures: Figures }): ReactElement {
  const { queues } = figures;
  const [chosen, choose] = useState<keyof typeof CHART_LABELS>('schedulers');
  const hasWorkers = !queues.schedulers || queues.jobs > 0 || queues.tables.length > 0;
  const schedulers = hasWorkers && chosen === 'workers' ? null : queues.schedulers;
  const value = schedulers ? 'schedulers' : 'workers';
  const options =
    queues.schedulers && hasWorkers ? CHART_LABELS : ({ [value]: CHART_LABELS[value] } as typeof CHART_LABELS);
  return (
    <View
      name="queues"
      figures={figures}
      badge={schedulers || queues.evidence === 'measured' ? MEASURED : FROM_WORKER_TIMES}
      headline={schedulers ? schedulerHeadline(schedulers) : workerHeadline(queues)}
      charts={{ label: 'Queue chart', value, options, onChange: choose }}
      chart={(controls) => (
        <Chart
          view="queues"
          answer="charts"
          label={schedulers ? 'Run queues and each scheduler’s load, over time' : 'Work of each worker, over time'}
          describe={schedulers ? describeSchedulers : describeLanes}
          controls={controls}
        />
      )}
      summary={!schedulers && <StealSummary queues={queues} />}
      rankings={schedulers ? schedulerTables(schedulers) : queueTables(queues)}
      advice={queues.more && { title: 'How to see more', missing: queues.more }}
    />
  );
}

export function schedulerHeadline({
  utilisation,
  meanQueueLength,
  maxQueueLength,
  blockedShare,
  mailboxes,
}: SchedulerFigures): Headline {
  const details = [
    meanQueueLength !== null && detail('run queue', formatThreads(meanQueueLength), 'on average'),
    maxQueueLength !== null && detail('max', formatCount(maxQueueLength)),
    mailboxes.length > 0 && detail('longest mailbox', formatCount(mailboxes[0].maxMessages)),
    blockedShare !== null && blockedShare >= 0.01 && detail('', formatShare(blockedShare), 'busy yet asleep'),
  ];
  if (utilisation === null) return { figure: UNKNOWN, meaning: 'no scheduler times here', details };
  return { figure: formatShare(utilisation), meaning: 'of scheduler time busy', details };
}

export function workerHeadline({ idleShare, imbalance, steals, jobs }: QueueFigures): Headline {
  const times = imbalance === null ? null : `${imbalance.toFixed(2)}×`;
  const stealSuccess = steals && shareOf(steals.success, steals.rounds);
  const inJobs = jobs > 0 && counted(jobs, 'job');
  if (idleShare !== null) {
    const uneven = times && detail('busiest worker did', times, 'the average');
    return { figure: formatShare(idleShare), meaning: 'of worker time idle', details: [inJobs, uneven] };
  }
  if (times)
    return { figure: times, meaning: 'imbalance', details: [inJobs, 'the busiest worker’s work over the average'] };
  if (stealSuccess !== null) return { figure: formatShare(stealSuccess), meaning: 'of steals succeeded', details: [] };
  return { figure: UNKNOWN, meaning: 'no parallel work recorded here', details: [] };
}
