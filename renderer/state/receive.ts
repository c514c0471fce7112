import type { WorkbenchState, SessionState } from '../../app/api';
import type { Range } from '../../app/model/time';
import type { RunView } from '../../app/session/manifest';
import { endingAt, intersects } from '../../app/time/ranges';
import { useWorkbench } from './workbench';

export function receiveState({ session, task }: WorkbenchState, newEngine: boolean): void {
  const before = useWorkbench.getState();
  const engines = before.engines + (newEngine ? 1 : 0);
  if (!session || session.id !== before.session?.id) {
    useWorkbench.setState({ ...useWorkbench.getInitialState(), session, task, engines, arriving: task !== null });
    return;
  }

  const knownRuns = before.session.runs;
  const added = before.arriving ? undefined : session.runs.findLast((run) => !hasRun(knownRuns, run.id));
  let view = before.session.view;
  if (added) view = { ...view, run: added.id };
  else if (hasRun(knownRuns, view.run) && !hasRun(session.runs, view.run)) {
    view = { ...view, run: before.runBeforeAdding };
  }
  for (const run of session.runs) {
    const old = view.runs[run.id] as RunView | undefined;
    if (!old || !run.axis || task) continue;
    const fitted = fitToSpan(old, run.axis.span, run.live && !before.frozen[run.id]);
    if (fitted !== old) view = { ...view, runs: { ...view.runs, [run.id]: fitted } };
  }
  useWorkbench.setState({
    session: { ...session, view },
    task,
    engines,
    arriving: before.arriving && task !== null,
    runBeforeAdding: added ? before.session.view.run : before.runBeforeAdding,
  });
}
function hasRun(runs: SessionState['runs'], id: string | null): boolean {
  return runs.some((run) => run.id === id);
}
function fitToSpan(view: RunView, span: Range, pinned: boolean): RunView {
  const { visible, selection } = view;
  if (pinned && visible) return visible.to === span.to ? view : { ...view, visible: endingAt(visible, span.to) };
  // A new source or offset can move the whole axis away from under the view.
  const stranded = [visible, selection].some((range) => range && !intersects(range, span));
  return stranded ? { ...view, visible: null, selection: null } : view;
}
