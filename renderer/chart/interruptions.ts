import type { Axis } from '../../app/api';
import { contains } from '../../app/time/ranges';
import type { Frame, Series } from '../../app/chart/drawing';
import { clearTop } from '../../app/chart/label-room';
import { CHART_FONT } from './palette';

const HATCH_PX = 7;
const LABEL_ROOM_PX = 56;
const LABEL_HEIGHT_PX = 14;

/** Hatches the time without evidence, and rules off each restart. A rule's label keeps clear of `dots`. */
export function paintInterruptions(context: CanvasRenderingContext2D, frame: Frame, dots: readonly Series[]): void {
  const { axis, palette, width, height } = frame;
  context.font = CHART_FONT;
  context.textBaseline = 'top';
  context.fillStyle = context.strokeStyle = palette.muted;

  const gaps = new Path2D();
  let anyGap = false;
  for (const gap of axis.gaps) {
    const left = Math.max(0, frame.x(gap.from));
    const right = Math.min(width, frame.x(gap.to));
    if (right < left) continue;
    anyGap = true;
    gaps.rect(Math.min(left, width - 3), 0, Math.max(3, right - left), height);
    if (right - left > LABEL_ROOM_PX) context.fillText('gap', left + 5, 2);
  }
  if (anyGap) hatch(context, gaps, frame);

  let lastRule = -Infinity;
  context.setLineDash([4, 3]);
  context.beginPath();
  for (const life of axis.lives) {
    const x = Math.round(frame.x(life.from)) + 0.5;
    if (!life.begins || x < 0 || x > width || x - lastRule < 3) continue;
    context.moveTo(x, 0);
    context.lineTo(x, height);
    if (x - lastRule > LABEL_ROOM_PX) labelRule(context, life.begins, x, frame, dots);
    lastRule = x;
  }
  context.strokeStyle = palette.text;
  context.stroke();
}

function hatch(context: CanvasRenderingContext2D, area: Path2D, { width, height }: Frame): void {
  context.save();
  context.clip(area);
  context.globalAlpha = 0.4;
  context.beginPath();
  for (let x = -height; x < width; x += HATCH_PX) {
    context.moveTo(x, height);
    context.lineTo(x + height, 0);
  }
  context.stroke();
  context.restore();
}

function labelRule(
  context: CanvasRenderingContext2D,
  label: string,
  x: number,
  frame: Frame,
  dots: readonly Series[],
): void {
  const { palette, width } = frame;
  const labelWidth = context.measureText(label).width + 6;
  const left = x + labelWidth > width ? x - labelWidth - 1 : x + 1;
  const top = clearTop(dots, frame, { from: left, to: left + labelWidth }, LABEL_HEIGHT_PX);
  if (top === null) return;
  context.fillStyle = palette.panel;
  context.fillRect(left, top, labelWidth, LABEL_HEIGHT_PX);
  context.fillStyle = palette.text;
  context.fillText(label, left + 3, top + 2);
}

export function gapReasonAt(axis: Axis, time: number): string | undefined {
  return axis.gaps.find((gap) => contains(gap, time))?.reason;
}
