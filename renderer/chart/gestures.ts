import type { Range } from '../../app/model/time';
import { pickEventAt } from '../actions/events';
import { freeze, pan, select, showRange, zoom } from '../actions/navigation';
import { pointer } from '../state/pointer';
import { runView } from '../state/workbench';
import { between, fractionAt, lengthOf, middleOf, shifted, timeAt } from '../../app/time/ranges';
import { fractionAcross, trackDrag, withinPlot, type Drag } from './drag';
import type { Readout } from '../../app/chart/drawing';
import { gapReasonAt } from './interruptions';
import type { Plot } from './plot';
import { hideReadout, showReadout } from './readout';

const ZOOM_PER_WHEEL_PX = 1.0025;
const ARROW_STEP = 0.02;

/** Ctrl+wheel and a pinch zoom; a sideways wheel pans. */
export function navigateByWheel(event: WheelEvent): void {
  const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
  if (event.ctrlKey || event.metaKey) zoom(ZOOM_PER_WHEEL_PX ** event.deltaY);
  else if (sideways) pan((event.deltaX || event.deltaY) / 800);
  else return;
  event.preventDefault();
}

/** The mouse and the keys on one chart. `surface` covers exactly the plot. */
export function listenForGestures(surface: HTMLElement, plot: Plot, signal: AbortSignal): void {
  const timeRange = (): Range | null => (plot.shown?.drawing.overTime ? plot.shown.drawing.x : null);

  function inspect(fraction: number, y: number | null): Readout | null {
    if (!plot.shown) return null;
    const { drawing, frame } = plot.shown;
    const gap = drawing.overTime ? gapReasonAt(frame.axis, timeAt(drawing.x, fraction)) : undefined;
    return drawing.inspect?.(fraction * frame.width, y, frame) ?? (gap ? { title: `Gap: ${gap}`, rows: [] } : null);
  }

  function pointAt(fraction: number, y: number | null): void {
    const range = timeRange();
    pointer.setState({ time: range && timeAt(range, fraction) });
    const readout = surface.dataset.dragging ? null : inspect(fraction, y);
    const box = surface.getBoundingClientRect();
    surface.classList.toggle('over-event', (readout?.open ?? readout?.event) !== undefined);
    if (readout) showReadout(readout, box.left + fraction * box.width, box.top + (y ?? 0));
    else hideReadout();
  }

  function pickAt(fraction: number, y: number | null): void {
    const { open, event } = inspect(fraction, y) ?? {};
    if (open) open();
    else if (event) pickEventAt(event);
  }

  function leave(): void {
    pointer.setState({ time: null });
    hideReadout();
  }

  function press(event: PointerEvent): void {
    const range = timeRange();
    if (event.button !== 0) return;
    const start = fractionAcross(surface, event);
    if (!range) {
      pickAt(start, event.offsetY);
      return;
    }
    const drag = event.shiftKey ? panning(range, start) : selecting(range, start);
    surface.dataset.dragging = event.shiftKey ? 'pan' : 'select';
    trackDrag(surface, event, {
      ...drag,
      click: () => pickAt(start, event.offsetY),
      finish: () => {
        delete surface.dataset.dragging;
        pointer.setState({ draft: null });
      },
    });
  }

  function pressKey(event: KeyboardEvent): void {
    const range = timeRange();
    const direction = { ArrowLeft: -1, ArrowRight: 1, ' ': 0 }[event.key];
    if (!range || direction === undefined) return;
    event.preventDefault();
    const time = pointer.getState().time ?? middleOf(range);
    const fraction = withinPlot(fractionAt(range, time) + direction * ARROW_STEP);
    pointAt(fraction, null);
    if (direction === 0) pickAt(fraction, null);
    else if (event.shiftKey) extendSelection(time, timeAt(range, fraction));
  }

  const hover = (event: PointerEvent): void => pointAt(withinPlot(fractionAcross(surface, event)), event.offsetY);
  surface.addEventListener('pointermove', hover, { signal });
  surface.addEventListener('pointerleave', leave, { signal });
  surface.addEventListener('blur', leave, { signal });
  surface.addEventListener('pointerdown', press, { signal });
  surface.addEventListener('keydown', pressKey, { signal });
  surface.addEventListener('wheel', navigateByWheel, { signal, passive: false });
  signal.addEventListener('abort', leave);
}

function panning(range: Range, start: number): Drag {
  return { move: (fraction) => showRange(shifted(range, (start - fraction) * lengthOf(range))) };
}

function selecting(range: Range, start: number): Drag {
  const reaching = (fraction: number): Range => between(timeAt(range, start), timeAt(range, withinPlot(fraction)));
  return {
    move: (fraction) => {
      freeze();
      pointer.setState({ draft: reaching(fraction) });
    },
    drop: (fraction) => {
      if (lengthOf(reaching(fraction)) > 0) select(reaching(fraction));
    },
  };
}

/** Moves the end of the selection that the crosshair was on, or starts a new one. */
function extendSelection(from: number, to: number): void {
  const { selection } = runView();
  const anchor = selection?.to === from ? selection.from : selection?.from === from ? selection.to : from;
  if (anchor !== to) select(between(anchor, to));
}
