import './notices.css';
import { Clock } from 'lucide-react';
import type { ReactElement } from 'react';
import { engine } from '../engine/connection';
import { attempt } from '../state/messages';
import { shownRun, useWorkbench } from '../state/workbench';

/** Says which sources are left out of the charts for want of a common clock. */
export function ClockNotices(): ReactElement | null {
  const run = useWorkbench(shownRun);
  if (!run) return null;
  const apart = run.sources.filter((source) => source.placement === 'other-clock');
  return (
    <>
      {apart.map(({ id, name }) => (
        <div key={id} className="notice row" role="note">
          <Clock />
          <p>
            <b>{name}</b> shares no clock with the rest of this run, so it is ranked but not charted.
          </p>
          <button
            className="button pushed"
            title="Assume that both began at the same moment. Correct it under the source in the sidebar."
            onClick={() => void attempt(() => engine().setOffset({ run: run.id, source: id, offsetMs: 0 }))}
          >
            Line up the starts
          </button>
        </div>
      ))}
    </>
  );
}
