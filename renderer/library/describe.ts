import type { LibraryEntry } from '../../app/api';
import { formatCountOf } from '../../app/format';
import { formatAge } from '../../app/time/labels';

export function totalSize(entries: LibraryEntry[]): number {
  return entries.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** "Comparison of 4 runs · 2 notes · 3 h ago" */
export function describeEntry({ kind, runs, notes, savedAt }: LibraryEntry, now: number): string {
  const content = {
    runs: formatCountOf(runs, 'run'),
    comparison: `Comparison of ${formatCountOf(runs, 'run')}`,
    fleet: `Fleet of ${formatCountOf(runs, 'node')}`,
  }[kind];
  return [content, notes > 0 && formatCountOf(notes, 'note'), formatAge(now - savedAt)].filter(Boolean).join(' · ');
}
