import { create } from 'zustand';
import type { Charts, Comparison, EventDetail, Figures, Fleet, Overview, Panels, Sides } from '../../app/api';
import type { PairedCharts } from '../../app/chart/paired';
import type { Range } from '../../app/model/time';
import type { PanelName } from '../../app/session/manifest';
import { runView } from './workbench';

export type Scope = 'selection' | 'visible range' | 'whole run';
/** A side of a comparison can be a range of its run. */
export type SideScope = Scope | 'whole range';

/** What the engine last said about what is on show. Each answer carries its own scope, so a label never runs ahead. */
export interface Answers extends Partial<Panels> {
  overview: Overview | null;
  charts: Charts | null;
  figures: (Figures & { scope: Scope }) | null;
  /** The picked event or, with a scope, the longest one there. */
  event: { detail: EventDetail | null; longestOf: Scope | null } | null;
  comparison: Comparison | null;
  /** Of the run that each side shows. */
  pairedCharts: PairedCharts | null;
  pairedFigures: (Sides<Figures> & { scope: SideScope }) | null;
  fleet: Fleet | null;
}

export const NO_ANSWERS: Answers = {
  overview: null,
  charts: null,
  figures: null,
  event: null,
  comparison: null,
  pairedCharts: null,
  pairedFigures: null,
  fleet: null,
};

export const useAnswers = create<Answers>(() => NO_ANSWERS);

/** How many buckets each plot has room for. Zero for a view without one. */
export const useResolution = create(() => ({ locks: 0, pauses: 0, queues: 0, overview: 400 }));

/** Only the panels on show are asked for. */
export const useShownPanels = create<Record<PanelName, boolean>>(() => ({
  flameGraph: false,
  threadDumps: false,
  cacheLines: false,
  counters: false,
  regions: false,
  functions: false,
}));

/** Until a plot knows its width. */
const USUAL_BUCKETS = 400;

/** One answer serves all three charts, so it suits the widest. */
export function chartBuckets(): number {
  const { locks, pauses, queues } = useResolution.getState();
  return Math.max(locks, pauses, queues) || USUAL_BUCKETS;
}

export function figuresScope(): { range: Range | null; scope: Scope } {
  const { selection, visible } = runView();
  if (selection) return { range: selection, scope: 'selection' };
  return { range: visible, scope: visible ? 'visible range' : 'whole run' };
}
