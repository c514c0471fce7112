import type { Axis } from '../../app/api';
import { contains } from '../../app/time/ranges';
import type { Frame, Series } from '../../app/chart/drawing';
import { clearTop } from '../../app/chart/label-room';
import { CHART_FONT } from './palette';

const HATCH_PX = 7;
const LABEL_ROOM_PX = 56;
const LABEL_HEIGHT_PX = 14;
const CROWDED_PX = 20;
const CROWDED_ALPHA = 0.15;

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

  const rules: { x: number; label: string }[] = [];
  for (const { from, begins } of axis.lives) {
    const x = Math.round(frame.x(from)) + 0.5;
    if (begins && x >= 0 && x <= width && x - (rules.at(-1)?.x ?? -Infinity) >= 3) rules.push({ x, label: begins });
  }
  context.save();
  context.setLineDash([4, 3]);
  context.beginPath();
  for (const { x } of rules) {
    context.moveTo(x, 0);
    context.lineTo(x, height);
  }
  context.strokeStyle = palette.text;
  // A crash loop's rules would hide the data.
  if (rules.length > width / CROWDED_PX) context.globalAlpha = CROWDED_ALPHA;
  context.stroke();
  context.restore();
  rules.forEach(({ x, label }, index) => {
    if (index === 0 || x - rules[index - 1].x > LABEL_ROOM_PX) labelRule(context, label, x, frame, dots);
  });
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
