import type { Figures, RunState } from '../../app/api';
import type { PanelName, ViewName } from '../../app/session/manifest';
import { viewNames } from '../../app/view-names';

/** In the order in which they are offered. */
const VIEW_PANELS: Record<ViewName, PanelName[]> = {
  locks: ['threadDumps', 'flameGraph', 'cacheLines', 'counters'],
  pauses: ['regions'],
  queues: ['functions'],
};

export function panelsOf(view: ViewName, ofRun: PanelName[]): PanelName[] {
  return VIEW_PANELS[view].filter((panel) => ofRun.includes(panel));
}

/** Whether a view has a chart or a ranking of its own, apart from panels. */
export function hasFigures(view: ViewName, figures: Figures): boolean {
  if (!figures[view].missing) return true;
  if (view === 'queues') return figures.queues.schedulers !== null;
  if (view === 'locks') return false;
  // A log without pause lines may still tell of the heap, or of stalls.
  const { heap, concurrent, safepoints, references, threadPauses } = figures.pauses;
  return (
    heap !== null ||
    [concurrent, safepoints?.operations ?? [], references, threadPauses].some((rows) => rows.length > 0)
  );
}

export function viewsWithEvidence(figures: Figures, ofRun: PanelName[]): ViewName[] {
  return viewNames.filter((view) => hasFigures(view, figures) || panelsOf(view, ofRun).length > 0);
}

const WIDE_PANELS: PanelName[] = ['threadDumps', 'cacheLines', 'counters', 'functions'];

/** Whether a panel too wide for a column needs the empty views' room. It shares that only where no charts must line up. */
export function needsWidth(figures: Figures, { panels, axis }: RunState): boolean {
  return (
    viewsWithEvidence(figures, panels).length <= (axis ? 1 : 2) && panels.some((panel) => WIDE_PANELS.includes(panel))
  );
}
