import { useEffect, useState, type DragEvent, type ReactElement } from 'react';
import type { Destination } from '../../app/api';
import { anotherRun, thisRun } from '../actions/session';
import { openTransfer } from '../actions/transfer';
import { useWorkbench } from '../state/workbench';

interface Target {
  title: string;
  hint: string;
  into: () => Destination;
}

const OPEN: Target = { title: 'Drop to open', hint: 'Files dropped together make one run', into: () => 'new-session' };
const ANOTHER_RUN: Target = { title: 'Add another run', hint: 'A different process or time', into: anotherRun };
const IN_SESSION: Target[] = [
  { title: 'Add to this run', hint: 'More evidence, on the same time axis', into: thisRun },
  ANOTHER_RUN,
  { title: 'Open as a new session', hint: 'Leaves this one', into: () => 'new-session' },
];

/** Covers the window while something from outside is dragged over it. */
export function DropTargets(): ReactElement | null {
  const inSession = useWorkbench(({ session }) => session !== null);
  const [dragging, setDragging] = useState(false);
  const [pointed, setPointed] = useState<Target | null>(null);

  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    function drop(event: globalThis.DragEvent): void {
      // A target that took the drop has prevented the default.
      if (!event.defaultPrevented && event.dataTransfer) openTransfer(event.dataTransfer, anotherRun());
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
  const active = inSession ? (pointed ?? ANOTHER_RUN) : OPEN;
  function dropOn(event: DragEvent, target: Target): void {
    event.preventDefault();
    openTransfer(event.dataTransfer, target.into());
  }
  return (
    <div className="drop-targets" onDragOver={() => setPointed(null)}>
      {(inSession ? IN_SESSION : [OPEN]).map((target) => (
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
