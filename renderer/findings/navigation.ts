import type { LinkedFinding } from '../../app/api';
import { incidentsOf } from '../../app/findings/incidents';
import { clearSelection, selectAndReveal } from '../actions/navigation';
import { engine } from '../engine/connection';
import { useFindingsColumn } from '../state/findings';
import { returnLogToEvent } from '../state/log';
import { attempt, showToast } from '../state/messages';
import { changeRunView, shownMode, shownRun, shownRunKey } from '../state/workbench';

/** What `stepFinding` steps from. */
let shown = { runKey: '', rule: '' };

/** Selects where a finding was worst, and opens its event beside the raw lines. */
export function showFinding({ rule, range, event }: LinkedFinding): void {
  shown = { runKey: shownRunKey(), rule };
  useFindingsColumn.setState({ open: true });
  if (range) selectAndReveal(range);
  else clearSelection();
  changeRunView({ event });
  returnLogToEvent();
}

/** Goes round the incidents of the whole run by rank, because showing one narrows the pane to its range. */
export function stepFinding(direction: 'next' | 'previous'): void {
  const [run, runKey] = [shownRun(), shownRunKey()];
  if (!run || shownMode() !== 'run') return;
  void attempt(async () => {
    const incidents = incidentsOf((await engine().figures({ run: run.id, range: null })).findings);
    if (runKey !== shownRunKey()) return;
    if (incidents.length === 0) return showToast('Nothing was found in this run.');
    const at = incidents.findIndex(
      ({ cause, others }) => shown.runKey === runKey && [cause, ...others].some(({ rule }) => rule === shown.rule),
    );
    const index = (direction === 'next' ? at + 1 : Math.max(at, 0) + incidents.length - 1) % incidents.length;
    showFinding(incidents[index].cause);
    showToast(`Finding ${index + 1} of ${incidents.length}: ${incidents[index].cause.title}`);
  });
}
