import type { Range } from '../../app/model/time';
import { useAnswers } from '../state/answers';
import { pointer } from '../state/pointer';
import { runView, shownMode } from '../state/workbench';
import { formatMoment } from '../../app/time/labels';
import { clamp, contains, intersects } from '../../app/time/ranges';
import type { Plot } from './plot';

/** For each character of the centred time label, the room that it needs inside the plot's right edge. */
const LABEL_OVERHANG_PX = 2.7;

/** The crosshair, the selection and the drawer's event over a plot. Moving these elements redraws no chart. */
export class Guides {
  private readonly selection = guideElement('selection');
  private readonly eventRule = guideElement('event-rule');
  private readonly eventRing = guideElement('event-ring');
  private readonly crosshair = guideElement('crosshair');
  private readonly time = guideElement('crosshair-time');
  private readonly all = [this.selection, this.eventRule, this.eventRing, this.crosshair, this.time];

  constructor(
    surface: HTMLElement,
    private readonly plot: Plot,
    testIdPrefix = '',
  ) {
    this.selection.dataset.testid = `${testIdPrefix}selection`;
    this.crosshair.dataset.testid = `${testIdPrefix}crosshair`;
    surface.append(...this.all);
  }

  dispose(): void {
    for (const guide of this.all) guide.remove();
  }

  readonly update = (): void => {
    const { time, draft } = pointer.getState();
    const event = shownMode() === 'run' ? useAnswers.getState().event : null;
    const { end = null, durationMs = null, ref } = event?.detail ?? {};
    const shown = this.plot.shown;

    placeBand(this.selection, this.plot, draft ?? runView().selection);
    this.place(this.crosshair, time);
    this.place(this.eventRule, event?.longestOf === null ? end : null);
    const ringed = shown?.drawing.yIsDuration && durationMs !== null && ref?.table !== 'lockSamples';
    this.place(this.eventRing, ringed ? end : null, ringed ? shown.frame.y(durationMs) : 0);

    this.time.hidden = this.crosshair.hidden;
    if (!shown || time === null || this.time.hidden) return;
    const { frame } = shown;
    this.time.textContent = formatMoment(frame.axis, time);
    this.time.style.transform = `translateX(${Math.round(clamp(frame.x(time), 0, frame.width - this.time.textContent.length * LABEL_OVERHANG_PX))}px)`;
  };

  private place(guide: HTMLElement, time: number | null, y = 0): void {
    const shown = this.plot.shown;
    const inView = shown?.drawing.overTime && time !== null && contains(shown.drawing.x, time);
    guide.hidden = !inView || y < 0 || y > shown.frame.height;
    if (inView) guide.style.transform = `translate(${shown.frame.x(time)}px, ${y}px)`;
  }
}

function guideElement(className: string): HTMLElement {
  const guide = document.createElement('div');
  guide.className = `guide ${className}`;
  guide.hidden = true;
  return guide;
}

/** Lays an element over a range of a plot, or hides it. */
export function placeBand(band: HTMLElement, { shown }: Plot, range: Range | null): void {
  const inView = shown?.drawing.overTime && range && intersects(range, shown.drawing.x);
  band.hidden = !inView;
  if (!inView) return;
  const left = Math.max(0, shown.frame.x(range.from));
  const right = Math.min(shown.frame.width, shown.frame.x(range.to));
  band.style.transform = `translateX(${left}px)`;
  band.style.width = `${Math.max(2, right - left)}px`;
}
