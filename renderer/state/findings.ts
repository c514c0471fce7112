import { create } from 'zustand';
import { useAnswers } from './answers';
import { viewsWithEvidence } from './panels';
import { shownRun } from './workbench';

/** Narrower windows cannot hold three views and the findings. */
const ROOMY_PX = 1500;

/** Null until the user, or a first finding, decides. It then holds, so that selecting a range moves nothing. */
export const useFindingsColumn = create<{ open: boolean | null }>(() => ({ open: null }));

export function toggleFindings(): void {
  useFindingsColumn.setState(({ open }) => ({ open: !open }));
}

export function openFindingsWhenFound(): void {
  useAnswers.subscribe(({ figures }) => {
    if (!figures) useFindingsColumn.setState({ open: null });
    if (useFindingsColumn.getState().open !== null || !figures?.findings.some(({ status }) => status === 'found'))
      return;
    const hasRoom = innerWidth >= ROOMY_PX || viewsWithEvidence(figures, shownRun()?.panels ?? []).length === 1;
    if (hasRoom) useFindingsColumn.setState({ open: true });
  });
}
