import type { Palette } from '../../app/chart/drawing';

export const CHART_FONT_FAMILY = '"Inter Variable", sans-serif';
export const CHART_FONT_PX = 11;
export const CHART_FONT = `${CHART_FONT_PX}px ${CHART_FONT_FAMILY}`;

const SERIES_COLOURS = 7;

export const darkMode = window.matchMedia('(prefers-color-scheme: dark)');

export function readPalette(): Palette {
  const style = getComputedStyle(document.documentElement);
  const read = (name: string): string => style.getPropertyValue(`--${name}`);
  const series = Array.from({ length: SERIES_COLOURS }, (_, index) => read(`series-${index}`));
  return {
    text: read('text'),
    muted: read('muted'),
    grid: read('line'),
    background: read('background'),
    panel: read('panel'),
    track: read('track'),
    locks: read('locks'),
    pauses: read('pauses'),
    queues: read('queues'),
    series: (index) => series[index % SERIES_COLOURS],
  };
}

/** A series' colour for the page's own elements, which follow the theme by themselves. */
export function seriesColour(index: number): string {
  return `var(--series-${index})`;
}
