import type { Axis } from '../../../app/api';
import {
  formatCompact,
  formatCount,
  formatCountOf,
  formatDuration,
  formatShare,
  formatTime,
  lockName,
} from '../../../app/format';
import { describeVm } from '../../../app/queries/describe';
import type { RunReport } from '../../../app/queries/report';
import type { Note } from '../../../app/session/manifest';
import { cacheLineLines, counterLines, functionLines } from './extras';
import { lockLines } from './locks';
import { besidePauseLines, pauseLines } from './pauses';
import { queueLines } from './queues';
import { lineOf } from './table';

const STATUS = { found: 'Found', unchecked: 'Could not check', clear: 'Clear' };

export function reportText(report: RunReport, axis: Axis | null, notes: readonly Note[]): string {
  const viewOf = (view: string, lines: (report: RunReport) => string[]): string[] => {
    const missing = report.missing.find((missing) => missing.view === view);
    if (missing)
      return [missing.reason, ...missing.remedies.flatMap(({ label, command }) => [`${label}:`, `  ${command}`])];
    return [
      ...lines(report),
      ...report.blindSpots.filter((spot) => spot.view === view).flatMap(({ text }) => ['', text]),
    ];
  };
  const description = describeVm(report.vm);
  const sections: [string, string[]][] = [
    [description ? `${report.name} (${description})` : report.name, overviewLines(report, axis)],
    ['Findings', findingLines(report)],
    ['Functions', functionLines(report)],
    ['Cache lines', cacheLineLines(report)],
    ['Hardware counters', counterLines(report)],
    ['Lock contention', viewOf('locks', lockLines)],
    ['GC pauses', [...viewOf('pauses', pauseLines), ...besidePauseLines(report)]],
    ['Task queues', viewOf('queues', queueLines)],
    ['Notes', notes.map(({ time, text }) => (axis && time !== null ? `${formatTime(axis, time)}  ${text}` : text))],
  ];
  return sections
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) =>
      [title, ...lines.slice(lines[0] === '' ? 1 : 0).map((line) => line && `  ${line}`)].join('\n'),
    )
    .join('\n\n');
}

/** One line for `watch`. */
export function statusLine({ pauses, threadPauses, locks: [lock], workers, schedulers, sources }: RunReport): string {
  const lines = sources.reduce((sum, source) => sum + source.lines, 0);
  return lineOf(
    formatCountOf(lines, 'line'),
    pauses.count !== null && formatCountOf(pauses.count, 'pause'),
    pauses.maxMs !== null && `${formatShare(pauses.stoppedShare)} stopped, max ${formatDuration(pauses.maxMs)}`,
    ...threadPauses.map(({ name, count }) => `${name}: ${formatCount(count)}`),
    lock &&
      `${lockName({ ...lock, site: null })} ${lock.waitMs === null ? lock.evidence : `waited ${formatDuration(lock.waitMs)}`}`,
    typeof workers?.idleShare === 'number' && `workers ${formatShare(workers.idleShare)} idle`,
    schedulers &&
      `schedulers ${formatShare(schedulers.utilisation)} busy, run queue ${formatCompact(schedulers.meanQueueLength)}`,
  ).join();
}

function overviewLines({ sources, time }: RunReport, axis: Axis | null): string[] {
  const lines = sources.map(({ name, files, lines, unreadLines }) => {
    const rotated = files.length > 1 ? ` + ${files.length - 1} rotated` : '';
    return `${name}${rotated}: ${formatCountOf(lines, 'line')}, ${formatCount(unreadLines)} unread`;
  });
  if (!time || !axis || time.clock === 'order') return [...lines, 'No time stamps'];
  const span = `${formatTime(axis, time.from)} to ${formatTime(axis, time.to)} (${formatDuration(time.to - time.from)})`;
  const { restarts, gaps } = time;
  return [
    ...lines,
    ...lineOf(
      span,
      restarts.length > 0 && formatCountOf(restarts.length, 'restart'),
      gaps.length > 0 && formatCountOf(gaps.length, 'gap'),
    ),
  ];
}

function findingLines({ findings }: RunReport): string[] {
  return findings.flatMap(({ status, title, evidence, advice }) => [
    `${STATUS[status]}: ${title}`,
    ...(status === 'clear' ? [] : [evidence, advice]).filter(Boolean).map((text) => `  ${text}`),
  ]);
}
