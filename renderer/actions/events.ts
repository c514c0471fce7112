import type { EventDetail, Requests } from '../../app/api';
import type { EventTarget } from '../../app/chart/drawing';
import { engine } from '../engine/connection';
import { latestOnly } from '../engine/latest';
import { figuresScope, useAnswers } from '../state/answers';
import { useDialog } from '../state/dialogs';
import { returnLogToEvent } from '../state/log';
import { pointer } from '../state/pointer';
import { changeRunView, isPinned, runView, shownRun, shownRunKey, visibleRange } from '../state/workbench';
import { middleOf } from '../../app/time/ranges';
import { reveal } from './navigation';

const enqueue = latestOnly();

function pick(find: (run: string) => Promise<EventDetail | null>): void {
  enqueue(async () => {
    const run = shownRun();
    const runKey = shownRunKey();
    const detail = run && (await find(run.id));
    if (!detail || runKey !== shownRunKey()) return;
    useAnswers.setState({ event: { detail, longestOf: null } });
    changeRunView({ event: detail.ref });
    returnLogToEvent();
    if (detail.end !== null) reveal(detail.end);
  });
}

export function pickEventAt(target: EventTarget): void {
  pick((run) => engine().eventAt({ run, ...target }));
}

export function pickLongest(kind: string, within: Pick<Requests['longestEvent'], 'table' | 'site'> = {}): void {
  pick((run) => engine().longestEvent({ run, range: figuresScope().range, kind, ...within }));
}

/** Steps from the event in the drawer. */
export function pickNeighbour(direction: 'next' | 'previous'): void {
  pick((run) => {
    const shown = useAnswers.getState().event?.detail;
    const time = shown?.end ?? visibleRange()?.from ?? 0;
    return engine().eventBeside({ run, ref: shown?.ref ?? null, time, direction });
  });
}

export function clearPick(): void {
  changeRunView({ event: null });
  returnLogToEvent();
}

/** Asks for a note at the place that the user most likely means. */
export function startNote(): void {
  const run = shownRun();
  if (!run) return;
  const { event, selection } = runView();
  const pickedTime = event && useAnswers.getState().event?.detail?.end;
  const range = visibleRange();
  const timeInView = range && (isPinned() ? range.to : middleOf(range));
  const time = pointer.getState().time ?? pickedTime ?? selection?.from ?? timeInView;
  useDialog.setState({ open: { name: 'note', run: run.id, time } });
}
