import type { ReferenceType } from '../model/tables';
import type { EventRef } from '../session/manifest';
import type { LockRow, QueueFigures, ViewFigures } from './figures';
import type { SchedulerFigures } from './schedulers';
import type { ThreadDumpFigures } from './thread-dumps';

/** One event, for the drawer. A job or a task-queue table that belongs to a pause is shown as that pause. */
export interface EventDetail {
  ref: EventRef;
  /** "Pause Young (Normal)", "Lock sample" */
  title: string;
  /** The cause, or the thread. */
  subtitle: string | null;
  gcId: number | null;
  /** On the run's axis; null for an event with no place on it. */
  end: number | null;
  durationMs: number | null;
  /** The raw lines run from here to `ref.line`. */
  firstLine: number;
  /** Ready to show: heap before and after, CPU times, and the like. */
  facts: { label: string; value: string }[];
  /** Parents before their parts. */
  phases: { name: string; depth: number; ms: number; line: number }[];
  references: { type: ReferenceType; count: number; ms: number | null; perSecond: number | null }[];
  queues: Omit<QueueFigures, keyof ViewFigures | 'more' | 'schedulers'> | null;
  locks: LockRow[];
  /** Innermost frame first. */
  stack: string[];
  threadDump: ThreadDumpFigures | null;
  schedulers: SchedulerFigures | null;
}

export interface RawLine {
  /** In the source. `SourceState.files` turns it into a file and a line there. */
  number: number;
  text: string;
  unread: boolean;
}
