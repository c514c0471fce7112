import { showMode } from '../compare/actions';
import { engine } from '../engine/connection';
import { useAnswers } from '../state/answers';
import { keepFresh } from '../state/keep-fresh';
import { attempt, dismissError } from '../state/messages';
import { flushView } from '../state/view-storage';
import { changeComparisonView, useWorkbench } from '../state/workbench';

export function keepFleetFresh(): void {
  keepFresh('fleet', {
    mode: 'fleet',
    question: () => useWorkbench.getState().session?.fleet,
    ask: () => engine().fleet({ retest: false }),
  });
}

/** Asks for a folder in which each log or subfolder is one node. */
export function chooseFleet(): void {
  void attempt(async () => {
    const paths = await window.desktop.choosePaths('folder', 'Open a folder of nodes');
    if (paths.length === 0) return;
    dismissError();
    await flushView();
    await engine().openFleet({ paths });
    if (useWorkbench.getState().session?.fleet) showMode('fleet');
  });
}

export function viewAsFleet(): void {
  void attempt(() => engine().viewAsFleet());
}

export function compareGroups(metric: string): void {
  void attempt(async () => {
    await engine().compareGroups({ metric });
    useAnswers.setState({ comparison: null });
    changeComparisonView({ tab: 'differences', metric });
    showMode('compare');
  });
}

export function retestFleet(): void {
  void attempt(async () => useAnswers.setState({ fleet: await engine().fleet({ retest: true }) }));
}
