import './drop-targets.css';
import { useEffect, useState, type DragEvent, type ReactElement } from 'react';
import { SIDES } from '../../app/compare/sides';
import { anotherRun, thisRun } from '../actions/session';
import { openTransfer, pathsIn } from '../actions/transfer';
import { openIntoSide } from '../compare/actions';
import { shownMode, useWorkbench, type Workbench } from '../state/workbench';

interface Target {
  title: string;
  hint: string;
  take: (transfer: DataTransfer) => void;
}

/** It also takes what is dropped beside the targets. */
const ANOTHER_RUN: Target = {
  title: 'Add another run',
  hint: 'A different process or time',
  take: (transfer) => openTransfer(transfer, anotherRun()),
};
const ON_START_PAGE: Target[] = [
  { ...ANOTHER_RUN, title: 'Drop to open', hint: 'Files dropped together make one run' },
];
const IN_RUN: Target[] = [
  {
    title: 'Add to this run',
    hint: 'More evidence, on the same time axis',
    take: (transfer) => openTransfer(transfer, thisRun()),
  },
  ANOTHER_RUN,
  {
    title: 'Open as a new session',
    hint: 'Leaves this one',
    take: (transfer) => openTransfer(transfer, 'new-session'),
  },
];
const IN_COMPARISON = SIDES.map((side): Target => ({
  title: `Add to the ${side}`,
  hint: 'Each file is one run',
  take: (transfer) => openIntoSide(pathsIn(transfer), side),
}));

function targetsOf(state: Workbench): Target[] {
  if (state.session ? shownMode(state) === 'compare' : state.choosingSides) return IN_COMPARISON;
  return state.session ? IN_RUN : ON_START_PAGE;
}

/** Covers the window while something from outside is dragged over it. */
export function DropTargets(): ReactElement | null {
  const targets = useWorkbench(targetsOf);
  const [dragging, setDragging] = useState(false);
  const [pointed, setPointed] = useState<Target | null>(null);

  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    function drop(event: globalThis.DragEvent): void {
      // A target that took the drop has prevented the default.
      if (!event.defaultPrevented && event.dataTransfer) ANOTHER_RUN.take(event.dataTransfer);
      event.preventDefault();
      setDragging(false);
      setPointed(null);
    }
    // Selected text that is dragged by accident must not open as a log.
    window.addEventListener('dragstart', (event) => event.preventDefault(), options);
    window.addEventListener('dragenter', () => setDragging(true), options);
    window.addEventListener('dragover', (event) => event.preventDefault(), options);
    window.addEventListener('dragleave', (event) => setDragging(event.relatedTarget !== null), options);
    window.addEventListener('drop', drop, options);
    return (): void => listening.abort();
  }, []);

  if (!dragging) return null;
  const active = pointed ?? targets.find(({ take }) => take === ANOTHER_RUN.take);
  function dropOn(event: DragEvent, target: Target): void {
    event.preventDefault();
    target.take(event.dataTransfer);
  }
  return (
    <div className="drop-targets" onDragOver={() => setPointed(null)}>
      {targets.map((target) => (
        <div
          key={target.title}
          className={target === active ? 'drop-target active' : 'drop-target'}
          onDrop={(event) => dropOn(event, target)}
          onDragOver={(event) => {
            event.preventDefault();
            event.stopPropagation();
            setPointed(target);
          }}
        >
          <strong>{target.title}</strong>
          <span className="muted">{target.hint}</span>
        </div>
      ))}
    </div>
  );
}
