import type { Charts, Overview } from './api/charts';
import type { ComparingApi } from './api/comparing';
import type { EventDetail, RawLine } from './api/events';
import type { Figures } from './api/figures';
import type { FunctionCalls } from './api/functions';
import type { LibraryApi } from './api/library';
import type { LiveApi } from './api/live';
import type { Panels } from './api/panels';
import type { Requests } from './api/requests';
import type { SharingApi } from './api/sharing';
import type { Example, WorkbenchState } from './api/state';

export type * from './api/cache-lines';
export type * from './api/counters';
export type * from './api/functions';
export type * from './api/jvms';
export type * from './api/nodes';
export type * from './api/panels';
export type * from './api/schedulers';
export type * from './api/thread-dumps';
export type * from './findings/rule';
export type * from './api/charts';
export type * from './api/events';
export type * from './api/figures';
export type { Destination } from './api/arguments';
export type * from './api/comparing';
export type { Verdict } from './api/comparing';
export * from './api/desktop';
export type * from './api/library';
export type * from './api/live';
export type { Requests } from './api/requests';
export type * from './api/sharing';
export type * from './api/state';

/** The one contract between window and engine. A call that fails rejects with a message for the user. */
export interface EngineApi extends ComparingApi, LibraryApi, LiveApi, SharingApi {
  state(): Promise<WorkbenchState>;
  examples(): Promise<Example[]>;

  /**
   * Opens logs as one run, or one session. It resolves when all is read or cancelled, or following has
   * caught up. If it rejects or is cancelled, the session is as it was.
   */
  open(request: Requests['open']): Promise<void>;
  paste(request: Requests['paste']): Promise<void>;
  openExample(request: Requests['openExample']): Promise<void>;
  cancel(): Promise<void>;
  closeSession(): Promise<void>;
  /** For a session that is only viewed. What is kept is never deleted this way. */
  removeRun(request: Requests['removeRun']): Promise<void>;

  /** Naming or annotating a session keeps it in the library. */
  rename(request: Requests['rename']): Promise<void>;
  addNote(request: Requests['addNote']): Promise<void>;
  editNote(request: Requests['editNote']): Promise<void>;
  removeNote(request: Requests['removeNote']): Promise<void>;
  setOffset(request: Requests['setOffset']): Promise<void>;
  setView(request: Requests['setView']): Promise<void>;

  /** Null for a run without an axis. */
  overview(request: Requests['overview']): Promise<Overview | null>;
  charts(request: Requests['charts']): Promise<Charts>;
  /** A null range is the whole run. */
  figures(request: Requests['figures']): Promise<Figures>;
  /** Of a range that is not on show. Asking leaves what the engine keeps ready for the views. */
  findings(request: Requests['findings']): Promise<Figures['findings']>;
  panel(request: Requests['panel']): Promise<Partial<Panels>>;
  /** The callers and callees of a profiled function. */
  calls(request: Requests['calls']): Promise<FunctionCalls | null>;

  event(request: Requests['event']): Promise<EventDetail | null>;
  /** The event nearest to a time; among equally near ones, the nearest in duration. */
  eventAt(request: Requests['eventAt']): Promise<EventDetail | null>;
  /** The neighbour of an event or, without one, of a time. */
  eventBeside(request: Requests['eventBeside']): Promise<EventDetail | null>;
  /** The weightiest event of a table and a kind, if given. By default the longest pause, or else another event. */
  longestEvent(request: Requests['longestEvent']): Promise<EventDetail | null>;

  lines(request: Requests['lines']): Promise<RawLine[]>;
  unreadLines(request: Requests['unreadLines']): Promise<RawLine[]>;
  /** The number of the nearest line after or before `from` that holds the text, in any case. It wraps around. */
  search(request: Requests['search']): Promise<number | null>;
}

/** What the engine calls in the window. */
export interface WindowApi {
  stateChanged(state: WorkbenchState): void;
}
