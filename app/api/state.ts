import type { Beginning } from '../model/alignment';
import type { SourceFile } from '../model/source';
import type { Clock, Range } from '../model/time';
import type { Vm } from '../model/vms';
import type { ComparisonPlan, Note, PanelName, View } from '../session/manifest';
import type { LiveState } from './live';

/** All that the window shows apart from figures and charts. The engine sends it whole when it changes. */
export interface WorkbenchState {
  session: SessionState | null;
  /** Long work that `cancel` stops. A run that is being read is already in the session, and fills. */
  task: { label: string; doneBytes: number; totalBytes: number | null } | null;
}

export interface SessionState {
  /** Changes when another session is opened. */
  id: string;
  name: string;
  /** `viewing`: nothing is copied. `saving`: kept, and on its way into the library. */
  storage: 'viewing' | 'saving' | 'saved' | 'failed';
  /** Why saving failed. */
  storageProblem: string | null;
  runs: RunState[];
  notes: Note[];
  comparison: ComparisonPlan | null;
  /** Whether each run is a node of one fleet. */
  fleet: boolean;
  /** As last stored. The window owns it while the session is open. */
  view: View;
}

export interface RunState extends LiveState {
  id: string;
  name: string;
  /** Changes whenever an answer about this run may have. */
  revision: number;
  live: boolean;
  /** Whether `follow` can take it live: its files were opened from disk by the user. */
  canFollow: boolean;
  /** When a live run last grew, in epoch milliseconds. */
  grewAt: number | null;
  /** "JDK 21 · G1 · 8 workers" */
  description: string;
  vms: Vm[];
  /** Null until some evidence has a time or an order. */
  axis: Axis | null;
  sources: SourceState[];
  /** Those that have evidence. */
  panels: PanelName[];
  /** Sentences about what could not be read or followed. */
  problems: string[];
}

export interface Axis {
  clock: Clock;
  /** Never empty. */
  span: Range;
  /** Of a wall clock, east of UTC; null where the log names no zone. */
  zoneMinutes: number | null;
  /** Each VM life, in order. `uptimeZero` is where its uptime 0 lies on the axis. */
  lives: { from: number; uptimeZero: number | null; begins: Beginning | null }[];
  gaps: (Range & { reason: string })[];
}

export interface SourceState {
  id: string;
  name: string;
  formats: string[];
  files: SourceFile[];
  lines: number;
  unreadLines: number;
  offsetMs: number | null;
  /**
   * `untimed`: it has no stamps. `other-clock`: it has, but shares no clock with the axis, until
   * `setOffset` says how long after the axis's start it begins. Either is ranked and not charted.
   */
  placement: 'on-axis' | 'untimed' | 'other-clock';
}

export interface Example {
  id: string;
  title: string;
  description: string;
}
