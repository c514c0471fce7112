import { create } from 'zustand';
import type { Axis, RunState, WorkbenchState } from '../../app/api';
import type { Range } from '../../app/model/time';
import type { ComparisonView, RunView, View } from '../../app/session/manifest';

/** The engine's state, except that `session.view` is the window's own. */
export interface Workbench extends WorkbenchState {
  /** Counts engines, since a new one must be asked everything again. */
  engines: number;
  /** Live runs whose view stands still, each with its span at the moment that it froze. */
  frozen: Partial<Record<string, Range>>;
  /** Whether the session is still being read, so that runs which appear are not the user's additions. */
  arriving: boolean;
  /** What to show again if a newly added run fails. */
  runBeforeAdding: string | null;
  /** The axis that a comparison's charts share, once the engine has told it. */
  sharedAxis: Axis | null;
  /** Whether the user has asked for a comparison before there is a session. */
  choosingSides: boolean;
}

export const useWorkbench = create<Workbench>(() => ({
  session: null,
  task: null,
  engines: 0,
  frozen: {},
  arriving: false,
  runBeforeAdding: null,
  sharedAxis: null,
  choosingSides: false,
}));

const WHOLE_RUN: RunView = { visible: null, selection: null, event: null };

export function shownMode({ session }: Workbench = useWorkbench.getState()): View['mode'] {
  return session?.view.mode ?? 'run';
}

export function shownRun({ session }: Workbench = useWorkbench.getState()): RunState | null {
  return session?.runs.find((run) => run.id === session.view.run) ?? session?.runs[0] ?? null;
}

export function runOf(
  id: string | null | undefined,
  { session }: Workbench = useWorkbench.getState(),
): RunState | undefined {
  return session?.runs.find((run) => run.id === id);
}

/** Tells the run on show from that of any other session. */
export function shownRunKey(state: Workbench = useWorkbench.getState()): string {
  return `${state.session?.id}/${shownRun(state)?.id}`;
}

/** What panning and zooming move along: the run's axis, or the one that a comparison's charts share. */
export function shownAxis(state: Workbench = useWorkbench.getState()): Axis | null {
  const mode = shownMode(state);
  if (mode === 'run') return shownRun(state)?.axis ?? null;
  return mode === 'compare' && state.session?.view.comparison.tab === 'charts' ? state.sharedAxis : null;
}

/** Where the user is on `shownAxis`. */
export function runView(state: Workbench = useWorkbench.getState()): RunView {
  if (state.session?.view.mode === 'compare') {
    const { visible, selection } = state.session.view.comparison;
    return { visible, selection, event: null };
  }
  const run = shownRun(state);
  return (run && state.session?.view.runs[run.id]) ?? WHOLE_RUN;
}

export function visibleRange(state: Workbench = useWorkbench.getState()): Range | null {
  const axis = shownAxis(state);
  return axis ? (runView(state).visible ?? axis.span) : null;
}

/** Whether the right edge follows the newest evidence. */
export function isPinned(state: Workbench = useWorkbench.getState()): boolean {
  const run = shownRun(state);
  return shownMode(state) === 'run' && run !== null && run.live && !state.frozen[run.id];
}

export function hasBothClocks(axis: Axis): boolean {
  return axis.clock === 'wall' && axis.lives.every((life) => life.uptimeZero !== null);
}

/** The axis on show, with the clock that the user wants it labelled in. */
export function labelledAxis(state: Workbench = useWorkbench.getState()): Axis | null {
  const axis = shownAxis(state);
  return axis && hasBothClocks(axis) && state.session?.view.axis === 'uptime' ? { ...axis, clock: 'uptime' } : axis;
}

export function changeView(change: Partial<View>): void {
  const { session } = useWorkbench.getState();
  if (session) useWorkbench.setState({ session: { ...session, view: { ...session.view, ...change } } });
}

export function changeComparisonView(change: Partial<ComparisonView>): void {
  const comparison = useWorkbench.getState().session?.view.comparison;
  if (comparison) changeView({ comparison: { ...comparison, ...change } });
}

export function changeRunView(change: Partial<RunView>): void {
  if (shownMode() === 'compare') {
    const { visible, selection } = { ...runView(), ...change };
    changeComparisonView({ visible, selection });
    return;
  }
  const run = shownRun();
  const runs = useWorkbench.getState().session?.view.runs;
  if (run) changeView({ runs: { ...runs, [run.id]: { ...runView(), ...change } } });
}
