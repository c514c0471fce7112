import type { Overview } from '../../app/api';
import type { Range } from '../../app/model/time';
import { showAll, showRange } from '../actions/navigation';
import { fractionAcross, trackDrag, withinPlot, type Drag } from '../chart/drag';
import type { Canvas, Drawing } from '../../app/chart/drawing';
import { navigateByWheel } from '../chart/gestures';
import { placeBand } from '../chart/guides';
import { mountPlot } from '../chart/mount';
import type { Plot } from '../chart/plot';
import { laneScale } from '../../app/chart/scales';
import { useAnswers, useResolution } from '../state/answers';
import { pointer } from '../state/pointer';
import { labelledAxis, runView, useWorkbench } from '../state/workbench';
import { between, centredOn, contains, fractionAt, lengthOf, shifted, timeAt } from '../../app/time/ranges';
import { timeScale } from '../../app/time/ticks';
import { viewNames } from '../../app/view-names';

const BUCKET_PX = 3;
const EDGE_PX = 5;

/** `visibleBand` is the element that marks the visible range. */
export function mountOverview(host: HTMLElement, surface: HTMLElement, visibleBand: HTMLElement): () => void {
  const placeVisible = (plot: Plot): void => placeBand(visibleBand, plot, runView().visible);

  function draw(plot: Plot): void {
    if (plot.width > 0) useResolution.setState({ overview: Math.ceil(plot.width / BUCKET_PX) });
    const { overview } = useAnswers.getState();
    const axis = labelledAxis();
    if (overview && axis) plot.draw(axis, (canvas) => describeOverview(overview, canvas));
    placeVisible(plot);
  }

  function listen(plot: Plot, signal: AbortSignal): void {
    function hover(event: PointerEvent): void {
      const span = plot.shown?.drawing.x;
      if (!span) return;
      const time = timeAt(span, withinPlot(fractionAcross(surface, event)));
      pointer.setState({ time });
      if (event.buttons === 0) surface.dataset.grip = gripAt(time, span, plot.width);
    }
    function press(event: PointerEvent): void {
      const span = plot.shown?.drawing.x;
      if (span && event.button === 0)
        trackDrag(surface, event, dragFrom(fractionAcross(surface, event), span, plot.width));
    }
    surface.addEventListener('pointermove', hover, { signal });
    surface.addEventListener('pointerleave', () => pointer.setState({ time: null }), { signal });
    surface.addEventListener('pointerdown', press, { signal });
    surface.addEventListener('dblclick', showAll, { signal });
    surface.addEventListener('wheel', navigateByWheel, { signal, passive: false });
    const unsubscribe = useWorkbench.subscribe(() => placeVisible(plot));
    signal.addEventListener('abort', unsubscribe);
  }

  return mountPlot({ host, surface, answer: 'overview', testIdPrefix: 'overview-', draw, listen });
}

function gripAt(time: number, span: Range, widthPx: number): 'from' | 'to' | 'inside' | 'outside' {
  const { visible } = runView();
  if (!visible) return 'outside';
  const isNear = (edge: number): boolean =>
    Math.abs(fractionAt(span, edge) - fractionAt(span, time)) * widthPx < EDGE_PX;
  // A band too narrow to tell its edges apart can only be moved.
  if (isNear(visible.from) && isNear(visible.to)) return 'inside';
  if (isNear(visible.from)) return 'from';
  if (isNear(visible.to)) return 'to';
  return contains(visible, time) ? 'inside' : 'outside';
}

/** Moves the visible range, moves one of its edges, or draws a new one. */
function dragFrom(start: number, span: Range, widthPx: number): Drag {
  const time = timeAt(span, start);
  const { visible } = runView();
  const grip = gripAt(time, span, widthPx);
  if (visible && grip === 'inside') {
    return { move: (fraction) => showRange(shifted(visible, (fraction - start) * lengthOf(span))) };
  }
  const anchor = !visible || grip === 'outside' ? time : grip === 'from' ? visible.to : visible.from;
  return {
    move: (fraction) => showRange(between(anchor, timeAt(span, withinPlot(fraction)))),
    click: (): void => {
      if (visible) showRange(centredOn(visible, time));
    },
  };
}

function describeOverview(overview: Overview, { axis, width, height, palette }: Canvas): Drawing {
  return {
    overTime: true,
    x: timeScale(axis, overview.range, width),
    y: laneScale(['Locks', 'Pauses', 'Queues'], height),
    paint(context, frame): void {
      viewNames.forEach((signal, lane) => {
        const values = overview[signal];
        const bottom = Math.round(frame.y(lane + 1));
        const room = height / viewNames.length - 2;
        // Unused capacity is a share, and the others have no natural top.
        const top = signal === 'queues' ? 1 : values.reduce((most, value) => (value > most ? value : most), 0);
        const isSparse = values.filter((value) => value >= 0).length < values.length / 12;
        const barWidth = isSparse ? BUCKET_PX + 1 : BUCKET_PX - 1;
        context.fillStyle = palette.grid;
        context.fillRect(0, bottom - 1, width, 1);
        context.fillStyle = palette[signal];
        values.forEach((value, bucket) => {
          if (Number.isNaN(value)) return;
          const barHeight = Math.max(1, Math.round((room * value) / (top || 1)));
          context.fillRect(Math.round((bucket * width) / values.length), bottom - barHeight, barWidth, barHeight);
        });
      });
    },
  };
}
