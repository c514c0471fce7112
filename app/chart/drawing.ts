import type { Axis, Missing, Requests } from '../api';
import type { Cells } from './cells';
import type { Scale } from './scales';

export type EventTarget = Omit<Requests['eventAt'], 'run'>;

/** Each is "#rrggbb". */
export interface Palette {
  text: string;
  muted: string;
  grid: string;
  background: string;
  panel: string;
  track: string;
  locks: string;
  pauses: string;
  queues: string;
  series(index: number): string;
}

/** The part of a canvas that the HTML report can draw too. A chart of the window alone may ask for a whole canvas. */
export interface Painter {
  fillStyle: string | object;
  globalAlpha: number;
  fillRect(x: number, y: number, width: number, height: number): void;
}

/** Stretches cells over the plot, from `top` down. */
export type Stretch = (cells: Cells, top?: number) => void;

/** Outlines in a box of 10 by 10, shared by charts and legends. */
export const SYMBOL_PATHS = {
  circle: 'M0 5A5 5 0 1 0 10 5A5 5 0 1 0 0 5Z',
  triangle: 'M5 0L10 10H0Z',
  square: 'M0 0H10V10H0Z',
  frame: 'M0 0H10V10H0ZM2 2V8H8V2Z',
  diamond: 'M5 0L10 5L5 10L0 5Z',
  wedge: 'M0 0H10L5 10Z',
  plus: 'M3.5 0h3v3.5H10v3H6.5V10h-3V6.5H0v-3h3.5Z',
  cross: 'M2 0L5 3L8 0L10 2L7 5L10 8L8 10L5 7L2 10L0 8L3 5L0 2Z',
  line: 'M0 4H10V6H0Z',
  dashes: 'M0 4H4V6H0ZM6 4H10V6H6Z',
  dots: 'M0 4H2V6H0ZM4 4H6V6H4ZM8 4H10V6H8Z',
};
export type SymbolName = keyof typeof SYMBOL_PATHS;

export interface LegendItem {
  name: string;
  colour: string;
  symbol: SymbolName;
}

/** A line if its symbol is `line`, `dashes` or `dots`; otherwise a mark at each point. */
export interface Series extends LegendItem {
  /** x, y, x, y... */
  points: Float64Array;
}

/** What a chart is drawn for. The size is the plot's, without its labels. */
export interface Canvas {
  width: number;
  height: number;
  palette: Palette;
  axis: Axis;
}

/** Turns values into pixels from the plot's top left. */
export interface Frame extends Canvas {
  x(value: number): number;
  y(value: number): number;
}

/** What lies under the pointer. */
export interface Readout {
  title: string;
  rows: { label: string; value: string; colour?: string }[];
  /** What a click opens. */
  event?: EventTarget;
  /** What a click does, in place of opening an event. */
  open?: () => void;
}

/** All that a kind of chart has to say. `Chart` does the rest. */
export interface Drawing {
  x: Scale;
  y: Scale;
  /** Whether x is the run's axis, with its crosshair, selection and gestures. */
  overTime: boolean;
  /** Whether y is an event's duration, so that the event in the drawer can be ringed. */
  yIsDuration?: boolean;
  series?: Series[];
  legend?: LegendItem[];
  /** Shown over a plot that has nothing in this range. */
  emptyText?: string;
  /** Shown in place of the plot. */
  missing?: Missing | null;
  /** For dense marks, which ECharts draws too slowly. */
  paint?(context: Painter, frame: Frame, stretch: Stretch): void;
  /** `y` is null from the keyboard. */
  inspect?(x: number, y: number | null, frame: Frame): Readout | null;
}
