import type { Range } from '../../app/model/time';
import { pointer } from '../state/pointer';
import {
  changeRunView,
  isPinned,
  runView,
  shownAxis,
  shownMode,
  shownRun,
  useWorkbench,
  visibleRange,
} from '../state/workbench';
import { centredOn, contains, endingAt, keptWithin, lengthOf, middleOf, scaled, shifted } from '../../app/time/ranges';

/** Two milliseconds, or two events: enough to always hold a tick. */
const SHORTEST_RANGE = 2;

/** Stops a live view where it is. Recording goes on. */
export function freeze(): void {
  const run = shownRun();
  if (!run?.axis || !isPinned()) return;
  const { span } = run.axis;
  useWorkbench.setState(({ frozen }) => ({ frozen: { ...frozen, [run.id]: span } }));
  changeRunView({ visible: visibleRange() });
}

function setVisible(wanted: Range): void {
  const span = shownAxis()?.span;
  if (!span) return;
  const shortest = centredOn({ from: 0, to: SHORTEST_RANGE }, middleOf(wanted));
  const range = keptWithin(lengthOf(wanted) < SHORTEST_RANGE ? shortest : wanted, span);
  // "The whole run" grows, which a frozen view must not.
  const isWhole = range === span && (shownMode() !== 'run' || !shownRun()?.live || isPinned());
  changeRunView({ visible: isWhole ? null : range });
}

export function showRange(range: Range): void {
  freeze();
  setVisible(range);
}

export function showAll(): void {
  const span = shownAxis()?.span;
  if (span) setVisible(span);
}

/** A factor under 1 zooms in: about the crosshair, or about the right edge while that follows a live run. */
export function zoom(factor: number): void {
  const range = visibleRange();
  if (!range || (factor < 1 && lengthOf(range) <= SHORTEST_RANGE)) return;
  const { time } = pointer.getState();
  const focus = time !== null && contains(range, time) ? time : middleOf(range);
  setVisible(scaled(range, factor, isPinned() ? range.to : focus));
}

/** By a share of the visible range. */
export function pan(share: number): void {
  const range = visibleRange();
  if (range) showRange(shifted(range, share * lengthOf(range)));
}

/** Pans to a time, unless it is in view. */
export function reveal(time: number): void {
  const range = visibleRange();
  if (range && !contains(range, time)) showRange(centredOn(range, time));
}

export function select(selection: Range): void {
  freeze();
  changeRunView({ selection, event: null });
}

/** Selects a range, and widens the view if it does not hold all of it. */
export function selectAndReveal(range: Range): void {
  const visible = visibleRange();
  if (visible && !(contains(visible, range.from) && contains(visible, range.to)))
    showRange(scaled(range, 3, middleOf(range)));
  select(range);
}

export function clearSelection(): void {
  changeRunView({ selection: null });
}

export function zoomToSelection(): void {
  const { selection } = runView();
  if (!selection) return;
  showRange(selection);
  clearSelection();
}

export function backToLive(): void {
  const run = shownRun();
  if (!run?.live) return;
  const { frozen } = useWorkbench.getState();
  const { visible } = runView();
  const spanThen = frozen[run.id];
  const zoomed = visible && !(spanThen && lengthOf(visible) >= lengthOf(spanThen));
  useWorkbench.setState({ frozen: { ...frozen, [run.id]: undefined } });
  changeRunView({ selection: null, visible: zoomed && run.axis ? endingAt(visible, run.axis.span.to) : null });
}
