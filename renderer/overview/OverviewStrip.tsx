import './overview.css';
import { Flag, ZoomIn, ZoomOut } from 'lucide-react';
import { useEffect, useRef, type ReactElement } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { ZOOM_STEP } from '../actions/keys';
import { clearSelection, reveal, showAll, zoom, zoomToSelection } from '../actions/navigation';
import { PLOT_MARGIN } from '../chart/plot';
import { useAnswers } from '../state/answers';
import { labelledAxis, runView, shownRun, useWorkbench } from '../state/workbench';
import { formatLength, formatRange } from '../../app/time/labels';
import { contains, fractionAt } from '../../app/time/ranges';
import { IconButton } from '../ui/IconButton';
import { mountOverview } from './overview-plot';

export function OverviewStrip(): ReactElement {
  const hostRef = useRef<HTMLDivElement>(null);
  const surfaceRef = useRef<HTMLDivElement>(null);
  const bandRef = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!hostRef.current || !surfaceRef.current || !bandRef.current) return undefined;
    return mountOverview(hostRef.current, surfaceRef.current, bandRef.current);
  }, []);

  return (
    <section className="overview card" aria-label="Overview">
      <RangeBar />
      <div className="chart">
        <div className="plot">
          <div className="plot-host" ref={hostRef} />
          <div className="plot-surface" ref={surfaceRef} style={PLOT_MARGIN} data-testid="overview">
            <div className="guide visible-band" ref={bandRef} data-testid="visible-band" />
          </div>
          <NoteFlags />
        </div>
      </div>
    </section>
  );
}

function RangeBar(): ReactElement {
  const axis = useWorkbench(useShallow(labelledAxis));
  const selection = useWorkbench((state) => runView(state).selection);
  const zoomed = useWorkbench((state) => runView(state).visible !== null);
  return (
    <header className="row">
      <span className="truncated muted">Whole run, {axis && formatLength(axis, axis.span)}</span>
      {axis && selection ? (
        <span className="selection-chip row pushed">
          <span className="truncated">
            Selected {formatRange(axis, selection)}
            {axis.clock !== 'order' && ` (${formatLength(axis, selection)})`}
          </span>
          <button className="link" title="Enter" onClick={zoomToSelection}>
            Zoom to it
          </button>
          <button className="link" title="Esc" onClick={clearSelection}>
            Clear
          </button>
        </span>
      ) : (
        <span className="truncated muted pushed">Drag here to zoom, or in a chart below to select</span>
      )}
      {zoomed && (
        <button className="link" title="0" onClick={showAll}>
          Show all
        </button>
      )}
      <span className="overview-zoom">
        <IconButton icon={ZoomOut} label="Zoom out" shortcut="S" onClick={() => zoom(ZOOM_STEP)} />
        <IconButton icon={ZoomIn} label="Zoom in" shortcut="W" onClick={() => zoom(1 / ZOOM_STEP)} />
      </span>
    </header>
  );
}

function NoteFlags(): ReactElement {
  const span = useAnswers(({ overview }) => overview?.range);
  const notes = useWorkbench(({ session }) => session?.notes);
  const runId = useWorkbench((state) => shownRun(state)?.id);
  return (
    <div className="note-flags" style={PLOT_MARGIN}>
      {notes?.map(({ id, run, time, text }) => {
        if (run !== runId || time === null || !span || !contains(span, time)) return null;
        const left = `${fractionAt(span, time) * 100}%`;
        return (
          <button key={id} style={{ left }} title={text} aria-label={`Note: ${text}`} onClick={() => reveal(time)}>
            <Flag />
          </button>
        );
      })}
    </div>
  );
}
