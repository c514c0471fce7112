import { formatBytes, formatCompact, formatCount, formatCountOf, formatDuration, formatShare } from '../../format';
import type { RunReport } from '../../queries/report';
import { durationCells, durationRanking, lineOf, ranking, type Block } from './blocks';

export function pauseBlocks({ pauses, threadPauses }: RunReport): Block[] {
  const { count, totalMs, stoppedShare, p50Ms, p99Ms, maxMs, gross, vms } = pauses;
  if (count === null)
    return [
      threadPauses.length > 0
        ? 'Each of these stopped one process, never the whole node.'
        : 'No long collection or long schedule.',
    ];
  if (count === 0) return ['No pauses.'];
  return [
    ...lineOf(
      `${formatCountOf(count, 'pause')}${vms.length > 0 ? ` of ${vms.length} VMs` : ''}, ${formatDuration(totalMs)} in all`,
      stoppedShare !== null && `${formatShare(stoppedShare)} of ${vms.length > 0 ? 'a VM’s' : 'the'} time`,
    ),
    ...lineOf(`p50 ${formatDuration(p50Ms)}`, `p99 ${formatDuration(p99Ms)}`, `max ${formatDuration(maxMs)}`),
    ...lineOf(
      gross &&
        `${formatDuration(gross.grossMs)} gross, with stopping the threads, against ${formatDuration(gross.netMs)} net`,
    ),
    ...ranking(
      ['VM', 'Count', 'Total', 'Max', 'Stopped'],
      vms.map((vm) => [...durationCells(vm), formatShare(vm.stoppedShare)]),
    ),
    ...durationRanking('Kind', pauses.kinds),
    ...durationRanking('Cause', pauses.causes),
    ...durationRanking('Phase', pauses.phases),
  ];
}

/** What a log can tell even without its pause lines. */
export function besidePauseBlocks({
  heap,
  safepoints,
  threadPauses,
  pausedThreads,
  references,
  regions,
}: RunReport): Block[] {
  const rate = (label: string, bytes: number | null): string | false =>
    bytes !== null && `${label} ${formatBytes(bytes)}/s`;
  const heapLines = heap && [
    '',
    ...lineOf(
      `Heap up to ${formatBytes(heap.maxUsedBytes)}, after GC up to ${formatBytes(heap.maxAfterBytes)}`,
      rate(heap.allocatedInWholePages ? 'allocating whole pages at' : 'allocating', heap.allocatedBytesPerSecond),
      rate('promoting', heap.promotedBytesPerSecond),
    ),
  ];
  const referenceRows = references
    .filter(({ count }) => count > 0)
    .map(({ pauseKind, type, count, ms, perSecond }) => [
      pauseKind,
      type,
      formatCount(count),
      formatDuration(ms),
      formatCompact(perSecond),
    ]);
  const regionRows = (regions?.byPause ?? []).map(({ kind, pauses, transitions, most }) => [
    kind,
    formatCount(pauses),
    formatCompact(transitions / pauses),
    formatCount(most),
  ]);
  return [
    ...(heapLines ?? []),
    ...ranking(['References in', 'Type', 'Count', 'Time', 'Per second'], referenceRows, 2),
    ...durationRanking('Safepoint (GC pauses included)', safepoints?.operations ?? []),
    ...lineOf(
      typeof safepoints?.reachMs === 'number' &&
        `Reaching them took ${formatDuration(safepoints.reachMs)}, at most ${formatDuration(safepoints.maxReachMs)}`,
    ),
    ...durationRanking('Stop of one thread or process', threadPauses),
    ...durationRanking('Stopped', pausedThreads),
    ...(regions
      ? ['', `${formatCountOf(regions.transitions, 'region transition')}, ${formatCompact(regions.perSecond)} a second`]
      : []),
    ...ranking(['Region transitions in', 'Pauses', 'Mean', 'Most'], regionRows),
  ];
}
