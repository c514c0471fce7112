import type { StalledTime } from '../api/figures';
import { formatDuration, formatShare, lockName } from '../format';
import { groupBy } from '../maps';
import type { Finding } from './rule';

// How findings and stalled time are laid out, in the window and in reports alike.

export interface StalledGroup {
  name: 'stopped' | 'waiting';
  title: string;
  totalMs: number;
  /** `ms` is null for a part that the run did not record. */
  parts: { label: string; ms: number | null }[];
}

/** The two groups do not add up: one is time by the clock, and the other is summed over threads. */
export function stalledGroups({ stopped, waiting }: StalledTime): StalledGroup[] {
  const group = (name: StalledGroup['name'], title: string, parts: StalledGroup['parts']): StalledGroup[] =>
    parts.some(({ ms }) => ms !== null)
      ? [{ name, title, parts, totalMs: parts.reduce((sum, { ms }) => sum + (ms ?? 0), 0) }]
      : [];
  const onlyWhereKnown = (label: string, ms: number | null): StalledGroup['parts'] =>
    ms === null ? [] : [{ label, ms }];
  return [
    ...group('stopped', stopped.vm ? `Whole VM stopped (${stopped.vm}, the longest)` : 'Whole VM stopped', [
      { label: 'GC pauses', ms: stopped.gcMs },
      { label: 'Reaching safepoints', ms: stopped.reachingMs },
      { label: 'Other safepoint time', ms: stopped.otherSafepointsMs },
    ]),
    ...group('waiting', 'Waiting, summed over threads', [
      { label: 'Locks', ms: waiting.locksMs },
      ...onlyWhereKnown('Run queues', waiting.queueingMs),
      ...onlyWhereKnown('Held up by GC', waiting.threadGcMs),
    ]),
  ];
}

/** Which lock waits were only a pause in disguise: their sum, and then a sentence for each lock. */
export function disguisedSentences({ disguisedMs, disguisedLocks }: StalledTime): string[] {
  if (!disguisedMs) return [];
  return [
    `Another ${formatDuration(disguisedMs)} of lock waiting fell while the whole VM was stopped, and is no lock’s doing.`,
    ...disguisedLocks.map(
      ({ name, site, waitMs, pausedMs }) =>
        `${lockName({ name, id: null, site })}: ${formatShare(pausedMs / waitMs)} of its ${formatDuration(waitMs)} was GC pauses.`,
    ),
  ];
}

/** What could not be checked, by the step that would allow it, because one flag often serves several rules. */
export function uncheckedByAdvice<Member extends Finding>(findings: readonly Member[]): [string, Member[]][] {
  const unchecked = findings.filter(({ status }) => status === 'unchecked');
  return [...groupBy(unchecked, ({ advice }) => advice)];
}
