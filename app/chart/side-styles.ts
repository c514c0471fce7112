/** How each side looks, wherever it is drawn. `series` is its colour in the palette. */
export const SIDE_STYLES = {
  baseline: { label: 'Baseline', series: 5, dot: 'circle', line: 'dashes' },
  candidate: { label: 'Candidate', series: 1, dot: 'diamond', line: 'line' },
} as const;
