import type { Axis } from '../../api';
import type { Cells } from '../../chart/cells';
import {
  SYMBOL_PATHS,
  type Canvas,
  type Drawing,
  type Frame,
  type LegendItem,
  type Painter,
  type Palette,
  type Series,
} from '../../chart/drawing';
import { fractionOn } from '../../chart/scales';
import { entryOf } from '../../maps';
import { html, type Content, type Markup } from './markup';

// Draws the window's charts as SVG, which needs no script and prints sharply.

const SERIES = ['#d23c64', '#1670c4', '#dc9200', '#009268', '#8350c4', '#667083', '#3fabdc'];

export const palette: Palette = {
  text: '#1a2130',
  muted: '#5b6678',
  grid: '#e2e6ec',
  background: '#f2f4f7',
  panel: '#ffffff',
  track: '#e4e8ee',
  locks: '#a96500',
  pauses: '#c8335b',
  queues: '#067f75',
  series: (index) => SERIES[index % SERIES.length],
};

const MARGIN = { left: 62, right: 14, top: 8, bottom: 22 };
const WIDE = 920;
export const HALF = 410;
const MOST_LEGEND_ITEMS = 16;
const CROWD = 600;
const DASHES: Readonly<Record<string, string | undefined>> = { line: 'none', dashes: '5 3', dots: '1.5 2.5' };

export interface ChartOptions {
  title: string;
  axis: Axis;
  width?: number;
  height?: number;
  /** Times on the axis to point at, each with a short label. */
  pins?: { time: number; label: string }[];
}

/** Nothing for a chart that has nothing to show. */
export function chart(options: ChartOptions, describe: (canvas: Canvas) => Drawing): Content {
  const { title, axis, width = WIDE, height = 170, pins = [] } = options;
  const canvas = { width, height, palette, axis };
  const drawing = describe(canvas);
  if (drawing.missing || drawing.emptyText) return null;
  const frame: Frame = {
    ...canvas,
    x: (value) => fractionOn(drawing.x, value) * width,
    y: (value) => (1 - fractionOn(drawing.y, value)) * height,
  };
  const series = (drawing.series ?? []).filter(({ points }) => points.length > 0);
  const items = drawing.legend ?? series;
  const painter = new SvgPainter();
  drawing.paint?.(painter, frame, (cells, top = 0) => paintCells(painter, cells, top, frame));
  const isCrowded = series.reduce((count, { points }) => count + points.length / 2, 0) > CROWD;
  const box = [-MARGIN.left, -MARGIN.top, width + MARGIN.left + MARGIN.right, height + MARGIN.top + MARGIN.bottom];

  return html`<figure class="${width < WIDE ? 'half' : 'wide'}">
    <figcaption><b>${title}</b>${(drawing.overTime || items.length > 1) && legend(items)}</figcaption>
    <svg viewBox="${box.join(' ')}" role="img" aria-label="${title}">
      ${axes(drawing, frame)}
      <svg x="-4" y="-4" width="${width + 8}" height="${height + 8}" viewBox="-4 -4 ${width + 8} ${height + 8}">
        ${painter.markup()}${series.map((one) => seriesMarkup(one, frame, isCrowded ? 3.5 : 6.5))}
      </svg>
      ${drawing.overTime && [interruptions(frame), pinMarkup(pins, frame)]}
    </svg>
  </figure>`;
}

function px(value: number): number {
  return Math.round(value * 10) / 10;
}

function legend(items: readonly LegendItem[]): Content {
  const shown = items.slice(0, MOST_LEGEND_ITEMS).map(
    ({ name, colour, symbol }) =>
      html`<span
        ><svg viewBox="0 0 10 10" aria-hidden="true"><path d="${SYMBOL_PATHS[symbol]}" fill="${colour}" /></svg
        >${name}</span
      >`,
  );
  return [shown, items.length > shown.length && html`<span>and ${items.length - shown.length} more</span>`];
}

function axes({ x, y }: Drawing, frame: Frame): Markup {
  const rules = y.gridLines ? y.ticks.map(({ value }) => `M0 ${px(frame.y(value))}h${frame.width}`) : [];
  const notches = x.ticks.map(({ value }) => `M${px(frame.x(value))} ${frame.height}v4`);
  return html`<path class="grid" d="${rules}" />
    <path class="axis" d="M0 ${frame.height}h${frame.width}${notches}" />
    <g text-anchor="end"
      >${y.ticks.map(({ value, label }) => html`<text x="-7" y="${px(frame.y(value) + 4)}">${label}</text>`)}</g
    >
    <g text-anchor="middle"
      >${x.ticks.map(({ value, label }) => html`<text x="${px(frame.x(value))}" y="${frame.height + 17}">${label}</text>`)}</g
    >`;
}

function seriesMarkup({ points, colour, symbol }: Series, frame: Frame, size: number): Markup {
  const dashes = DASHES[symbol];
  let path = '';
  let isBroken = true;
  for (let index = 0; index < points.length; index += 2) {
    const wasBroken = isBroken;
    isBroken = Number.isNaN(points[index + 1]);
    if (isBroken) continue;
    const point = `${px(frame.x(points[index]))} ${px(frame.y(points[index + 1]))}`;
    // A lone point of a line still shows, by its round ends.
    path += wasBroken ? `M${point}${dashes ? 'h0L' + point : ''}` : ` ${point}`;
  }
  if (dashes) return html`<path class="line" d="${path}" stroke="${colour}" stroke-dasharray="${dashes}" />`;
  // Charts that share an id share its definition too.
  const id = `${symbol}-${colour.slice(1)}-${size * 2}`;
  return html`<marker id="${id}" viewBox="0 0 10 10" refX="5" refY="5" markerWidth="${size}" markerHeight="${size}"
      ><path d="${SYMBOL_PATHS[symbol]}" fill="${colour}" fill-opacity=".8"
    /></marker>
    <path d="${path}" fill="none" style="marker:url(#${id})" />`;
}

/** Shades the time without evidence, and rules off each restart. Crowded ones merge, a pixel each. */
function interruptions(frame: Frame): Content {
  const { axis, width, height } = frame;
  const gaps = axis.gaps.flatMap(({ from, to }) => {
    const [left, right] = [Math.max(0, frame.x(from)), Math.min(width, frame.x(to))].map(Math.round);
    return right < left ? [] : `M${left} 0h${Math.max(2, right - left)}v${height}H${left}z`;
  });
  const rules = axis.lives
    .map(({ from, begins }) => ({ x: Math.round(frame.x(from)), begins }))
    .filter(({ x, begins }) => begins && x >= 0 && x <= width);
  return [
    gaps.length > 0 && html`<path class="gap" d="${[...new Set(gaps)]}"><title>No evidence</title></path>`,
    rules.length > 0 &&
      html`<path class="restart" d="${[...new Set(rules.map(({ x }) => x))].map((x) => `M${x} 0v${height}`)}" />
        <text x="${rules[0].x - 4}" y="9" text-anchor="end">${rules[0].begins}</text>`,
  ];
}

function pinMarkup(pins: NonNullable<ChartOptions['pins']>, frame: Frame): Content {
  return pins.map(({ time, label }) => {
    const x = px(frame.x(time));
    if (x < 0 || x > frame.width) return null;
    return html`<g class="pin"
      ><path d="M${x} 0v${frame.height}" /><circle cx="${x}" r="7.5" /><text x="${x}" y="3.5">${label}</text></g
    >`;
  });
}

/** Rectangles of one colour make one path, which is a fraction of the size. */
class SvgPainter implements Painter {
  fillStyle: Painter['fillStyle'] = '';
  globalAlpha = 1;
  private readonly paths = new Map<string, { colour: string; opacity: number; outline: string }>();

  fillRect(x: number, y: number, width: number, height: number): void {
    if (width <= 0 || height <= 0) return;
    const [colour, opacity] = [this.fillStyle as string, this.globalAlpha];
    const path = entryOf(this.paths, `${colour} ${opacity}`, () => ({ colour, opacity, outline: '' }));
    path.outline += `M${px(x)} ${px(y)}h${px(width)}v${px(height)}H${px(x)}z`;
  }

  markup(): Content {
    return [...this.paths.values()].map(
      ({ colour, opacity, outline }) =>
        html`<path d="${outline}" fill="${colour}" fill-opacity="${opacity}" shape-rendering="crispEdges" />`,
    );
  }
}

/** Neighbours of one colour are one rectangle. */
function paintCells(painter: Painter, { columns, rows, pixels }: Cells, top: number, frame: Frame): void {
  const [across, down] = [frame.width / columns, (frame.height - top) / rows];
  const colours = new Uint32Array(pixels.buffer);
  for (let row = 0; row < rows; row++) {
    for (let start = 0, end = 1; end <= columns; end++) {
      const cell = row * columns + start;
      if (end < columns && colours[row * columns + end] === colours[cell]) continue;
      painter.fillStyle = `rgb(${pixels.subarray(cell * 4, cell * 4 + 3).join()})`;
      if (colours[cell] !== 0) painter.fillRect(start * across, top + row * down, (end - start) * across, down + 0.1);
      start = end;
    }
  }
}
