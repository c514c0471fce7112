import type { View } from './manifest';

// Apart from the schemas, so that a plain report never pays for loading their library.
export function defaultView(): View {
  return {
    mode: 'run',
    run: null,
    layout: 'side-by-side',
    enlarged: null,
    axis: 'wall',
    pauseChart: 'pauses',
    panels: {},
    runs: {},
    comparison: {
      align: 'start',
      tab: 'differences',
      selection: null,
      visible: null,
      shown: { baseline: null, candidate: null },
      metric: null,
      distribution: null,
    },
    fleetMetric: null,
  };
}
