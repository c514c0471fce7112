import type { Axis, NamedDurations } from '../../app/api';
import {
  formatBytes,
  formatCompact,
  formatCount,
  formatCountOf,
  formatDuration,
  formatShare,
  formatTime,
  lockName,
} from '../../app/format';
import { describeVm } from '../../app/queries/describe';
import type { RunReport } from '../../app/queries/report';
import type { Note } from '../../app/session/manifest';
import { textTable } from './text-table';

const MAX_ROWS = 10;

export function reportText(report: RunReport, axis: Axis | null, notes: readonly Note[]): string {
  const viewOf = (view: string, lines: () => string[]): string[] => {
    const missing = report.missing.find((missing) => missing.view === view);
    return missing
      ? [missing.reason, ...missing.remedies.flatMap(({ label, command }) => [`${label}:`, `  ${command}`])]
      : lines();
  };
  const sections: [string, string[]][] = [
    [titleOf(report), overviewLines(report, axis)],
    ['Lock contention', viewOf('locks', () => lockLines(report))],
    ['GC pauses', [...viewOf('pauses', () => pauseLines(report)), ...besidePauseLines(report)]],
    ['Task queues', viewOf('queues', () => queueLines(report))],
    ['Notes', notes.map(({ time, text }) => (axis && time !== null ? `${formatTime(axis, time)}  ${text}` : text))],
  ];
  return sections
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => [title, ...lines.map((line) => line && `  ${line}`)].join('\n'))
    .join('\n\n');
}

/** One line for `watch`. */
export function statusLine({ pauses, locks, workers, sources }: RunReport): string {
  const lines = sources.reduce((sum, source) => sum + source.lines, 0);
  return joined([
    formatCountOf(lines, 'line'),
    pauses.count !== null &&
      `${formatCountOf(pauses.count, 'pause')}, ${formatShare(pauses.stoppedShare)} stopped, max ${formatDuration(pauses.maxMs)}`,
    locks.length > 0 && `${lockName({ ...locks[0], site: null })} waited ${formatDuration(locks[0].waitMs)}`,
    typeof workers?.idleShare === 'number' && `workers ${formatShare(workers.idleShare)} idle`,
  ]);
}

function joined(parts: (string | false | null)[]): string {
  return parts.filter(Boolean).join(' · ');
}

function table(header: string[], rows: string[][], textColumns = 1): string[] {
  if (rows.length === 0) return [];
  const more = rows.length > MAX_ROWS ? [`… and ${rows.length - MAX_ROWS} more, which --json lists`] : [];
  return ['', ...textTable(header, rows.slice(0, MAX_ROWS), textColumns), ...more];
}

function durationTable(title: string, rows: readonly NamedDurations[]): string[] {
  const cells = rows.map(({ name, count, totalMs, maxMs }) => [
    name,
    formatCount(count),
    formatDuration(totalMs),
    formatDuration(maxMs),
  ]);
  return table([title, 'Count', 'Total', 'Max'], cells);
}

function titleOf({ name, vm }: RunReport): string {
  const { runtime, version, collector, gcWorkers } = vm;
  const description = describeVm({
    runtime: runtime ?? undefined,
    version: version ?? undefined,
    collector: collector ?? undefined,
    gcWorkers: gcWorkers ?? undefined,
  });
  return description ? `${name} (${description})` : name;
}

function overviewLines({ sources, time }: RunReport, axis: Axis | null): string[] {
  const lines = sources.map(({ name, files, lines, unreadLines }) => {
    const rotated = files.length > 1 ? ` + ${files.length - 1} rotated` : '';
    return `${name}${rotated}: ${formatCountOf(lines, 'line')}, ${formatCount(unreadLines)} unread`;
  });
  if (!time || !axis || time.clock === 'order') return [...lines, 'No time stamps'];
  const span = `${formatTime(axis, time.from)} to ${formatTime(axis, time.to)} (${formatDuration(time.to - time.from)})`;
  return [
    ...lines,
    joined([
      span,
      time.restarts.length > 0 && formatCountOf(time.restarts.length, 'restart'),
      time.gaps.length > 0 && formatCountOf(time.gaps.length, 'gap'),
    ]),
  ];
}

function lockLines({ locks }: RunReport): string[] {
  if (locks.length === 0) return ['No lock was waited for.'];
  const waitMs = locks.reduce((sum, lock) => sum + (lock.waitMs ?? NaN), 0);
  const rows = locks.map((lock) => [
    lockName({ ...lock, site: null }),
    formatDuration(lock.waitMs),
    formatCount(lock.collisions),
    formatCount(lock.tries),
  ]);
  return [
    `${formatDuration(waitMs)} waited, summed over threads`,
    ...table(['Lock', 'Waited', 'Collisions', 'Tries'], rows),
  ];
}

function pauseLines({ pauses }: RunReport): string[] {
  const { count, totalMs, stoppedShare, p50Ms, p99Ms, maxMs, gross } = pauses;
  if (!count) return ['No pauses.'];
  return [
    joined([
      `${formatCountOf(count, 'pause')}, ${formatDuration(totalMs)} in all`,
      stoppedShare !== null && `${formatShare(stoppedShare)} of the time`,
    ]),
    joined([`p50 ${formatDuration(p50Ms)}`, `p99 ${formatDuration(p99Ms)}`, `max ${formatDuration(maxMs)}`]),
    ...(gross
      ? [
          `${formatDuration(gross.grossMs)} gross, with stopping the threads, against ${formatDuration(gross.netMs)} net`,
        ]
      : []),
    ...durationTable('Kind', pauses.kinds),
    ...durationTable('Cause', pauses.causes),
    ...durationTable('Phase', pauses.phases),
  ];
}

function besidePauseLines({ heap, safepoints, threadPauses, references }: RunReport): string[] {
  const rate = (label: string, bytes: number | null): string | false =>
    bytes !== null && `${label} ${formatBytes(bytes)}/s`;
  const heapLine =
    heap &&
    joined([
      `Heap up to ${formatBytes(heap.maxUsedBytes)}, after GC up to ${formatBytes(heap.maxAfterBytes)}`,
      rate('allocating', heap.allocatedBytesPerSecond),
      rate('promoting', heap.promotedBytesPerSecond),
    ]);
  const referenceRows = references
    .filter(({ count }) => count > 0)
    .map(({ pauseKind, type, count, ms, perSecond }) => [
      pauseKind,
      type,
      formatCount(count),
      formatDuration(ms),
      formatCompact(perSecond),
    ]);
  return [
    ...(heapLine ? ['', heapLine] : []),
    ...table(['References in', 'Type', 'Count', 'Time', 'Per second'], referenceRows, 2),
    ...durationTable('Safepoint (GC pauses included)', safepoints?.operations ?? []),
    ...(typeof safepoints?.reachMs === 'number'
      ? [`Reaching them took ${formatDuration(safepoints.reachMs)}, at most ${formatDuration(safepoints.maxReachMs)}`]
      : []),
    ...durationTable('Stall of one thread', threadPauses),
  ];
}

function queueLines({ workers, queues }: RunReport): string[] {
  if (!workers || workers.jobs + queues.length === 0) return ['No GC work in this range.'];
  const { idleShare, imbalance, evidence, each } = workers;
  const summary = joined([
    idleShare !== null && `${formatShare(idleShare)} of worker time spent idle`,
    imbalance !== null && `the busiest worker did ${imbalance.toFixed(2)}× the average`,
    evidence === 'derived' && 'from worker times',
  ]);
  const queueRows = queues.map((queue) => [
    queue.label || `(${queue.layout} layout)`,
    ...[queue.tables, queue.push, queue.steals].map(formatCount),
    formatShare(queue.stealSuccess),
    ...[queue.stealsContended, queue.overflowMax].map(formatCount),
  ]);
  const workerRows = each.map(({ worker, busyMs, idleMs, tasks }) => [
    String(worker),
    formatDuration(busyMs),
    formatDuration(idleMs),
    formatCount(tasks),
  ]);
  return [
    ...(summary ? [summary] : []),
    ...table(['Queue', 'Tables', 'Pushed', 'Steals', 'Steal success', 'Contended', 'Overflow max'], queueRows),
    ...table(['Worker', 'Working', 'Idle', 'Tasks'], workerRows),
  ];
}
