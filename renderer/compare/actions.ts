import { bySide, otherSide, SIDES } from '../../app/compare/sides';
import { overlap } from '../../app/model/time';
import type { ComparisonPlan, Member, SideName, View } from '../../app/session/manifest';
import { engine } from '../engine/connection';
import { useAnswers } from '../state/answers';
import { attempt, dismissError, showToast, useMessages } from '../state/messages';
import { changeRunView, changeView, runView, shownMode, shownRun, useWorkbench } from '../state/workbench';

const NO_PLAN: ComparisonPlan = { baseline: [], candidate: [], warmUpMs: null, margin: null, pickedBy: null };

export function showMode(mode: View['mode']): void {
  changeView({ mode });
}

export function showRun(run: string): void {
  changeView({ mode: 'run', run });
}

/** Shows the open session's comparison or, without a session, asks for the logs of both sides. */
export function startComparison(): void {
  if (useWorkbench.getState().session) showMode('compare');
  else useWorkbench.setState({ choosingSides: true });
}

export function isComplete(plan: ComparisonPlan | null | undefined): boolean {
  return SIDES.every((side) => Boolean(plan?.[side].length));
}

/** Changes take turns, so that each of two quick clicks builds on the one before. */
let changing = Promise.resolve();

export function changePlan(change: (plan: ComparisonPlan) => Partial<ComparisonPlan>): void {
  changing = changing.then(() =>
    attempt(async () => {
      const before = (await engine().state()).session?.comparison ?? NO_PLAN;
      const plan = { ...before, ...change(before) };
      await engine().setComparison({ plan: SIDES.some((side) => plan[side].length > 0) ? plan : null });
      if (!isComplete(plan) || isComplete(before)) return;
      useMessages.setState({ toast: null });
      showMode('compare');
    }),
  );
}

/** A run is on a side once, and no moment of it is on both. */
export function mark(side: SideName, ...members: Member[]): void {
  const replaces = (old: Member): boolean => members.some(({ run }) => run === old.run);
  const clashes = (old: Member): boolean =>
    members.some(({ run, range }) => run === old.run && (!range || !old.range || overlap(range, old.range) > 0));
  changePlan((plan) => ({
    [side]: [...plan[side].filter((old) => !replaces(old)), ...members],
    [otherSide(side)]: plan[otherSide(side)].filter((old) => !clashes(old)),
  }));
}

export function unmark(side: SideName, run: string): void {
  changePlan((plan) => ({ [side]: plan[side].filter((member) => member.run !== run) }));
}

/** Marks the run on show, or its selected range. */
export function markShown(side: SideName): void {
  const run = shownRun();
  if (!run || shownMode() !== 'run') return;
  const { selection } = runView();
  changeRunView({ selection: null });
  mark(side, { run: run.id, range: selection });
  const other = otherSide(side);
  if (useWorkbench.getState().session?.comparison?.[other].length) return;
  showToast(`This is the ${side}. Now mark a range or a run as the ${other}.`);
}

export function swapSides(): void {
  changePlan((plan) => bySide((side) => plan[otherSide(side)]));
}

/** Each path becomes one run of that side. */
export function openIntoSide(paths: string[], side: SideName): void {
  if (paths.length === 0) return;
  void attempt(async () => {
    dismissError();
    await engine().addToSide({ side, paths });
    showMode('compare');
  });
}

export function chooseIntoSide(side: SideName): void {
  void attempt(async () =>
    openIntoSide(await window.desktop.choosePaths('files', `Open ${side} logs, one file for each run`), side),
  );
}

/** Judges live runs again, with what they have written since. */
export function retest(): void {
  void attempt(async () => useAnswers.setState({ comparison: await engine().comparison({ retest: true }) }));
}
