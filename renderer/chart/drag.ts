import { clamp } from '../../app/time/ranges';

const CLICK_SLACK_PX = 4;

export interface Drag {
  move(fraction: number): void;
  drop?(fraction: number): void;
  click?(): void;
  /** Called last, however the drag ends. */
  finish?(): void;
}

/** How far across an element the pointer is: 0 at its left edge and 1 at its right. */
export function fractionAcross(element: HTMLElement, event: MouseEvent): number {
  const { left, width } = element.getBoundingClientRect();
  return (event.clientX - left) / width;
}

export function withinPlot(fraction: number): number {
  return clamp(fraction, 0, 1);
}

/** Follows the pointer from a press on an element until it is let go. */
export function trackDrag(element: HTMLElement, press: PointerEvent, drag: Drag): void {
  const tracking = new AbortController();
  const options = { signal: tracking.signal };
  let moved = false;

  function move(event: PointerEvent): void {
    moved ||= Math.abs(event.clientX - press.clientX) > CLICK_SLACK_PX;
    if (moved) drag.move(fractionAcross(element, event));
  }
  function finish(): void {
    tracking.abort();
    drag.finish?.();
  }
  function release(event: PointerEvent): void {
    if (moved) drag.drop?.(fractionAcross(element, event));
    else drag.click?.();
    finish();
  }

  element.setPointerCapture(press.pointerId);
  element.addEventListener('pointermove', move, options);
  element.addEventListener('pointerup', release, options);
  element.addEventListener('pointercancel', finish, options);
}
