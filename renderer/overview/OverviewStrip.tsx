import './overview.css';
import { Flag } from 'lucide-react';
import { useEffect, useRef, type ReactElement } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { SIDE_STYLES } from '../../app/chart/side-styles';
import { SIDES } from '../../app/compare/sides';
import { reveal } from '../actions/navigation';
import { PLOT_MARGIN } from '../chart/plot';
import { markShown } from '../compare/actions';
import { useAnswers } from '../state/answers';
import { changeView, hasBothClocks, labelledAxis, runView, shownRun, useWorkbench } from '../state/workbench';
import { formatLength, formatRange } from '../../app/time/labels';
import { clamp, contains, fractionAt } from '../../app/time/ranges';
import { Segmented } from '../ui/choices';
import { mountOverview } from './overview-plot';
import { ZoomControls } from './ZoomControls';
import { seriesColour } from '../chart/palette';

const CLOCKS = { wall: 'Clock', uptime: 'Uptime' };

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
          <ComparedRanges />
          <NoteFlags />
        </div>
      </div>
    </section>
  );
}

function RangeBar(): ReactElement | null {
  const axis = useWorkbench(useShallow(labelledAxis));
  const visible = useWorkbench((state) => runView(state).visible);
  const selected = useWorkbench((state) => runView(state).selection !== null);
  const clock = useWorkbench((state) => {
    const own = shownRun(state)?.axis;
    return own && hasBothClocks(own) ? state.session?.view.axis : undefined;
  });
  if (!axis) return null;
  return (
    <header className="row">
      {clock && (
        <Segmented
          label="Time axis"
          value={clock}
          options={CLOCKS}
          onChange={(chosen) => changeView({ axis: chosen })}
        />
      )}
      <span className="visible-range truncated" data-testid="visible-range" title="The visible range" hidden={selected}>
        {formatRange(axis, visible ?? axis.span)}
      </span>
      {!selected && <span className="truncated muted">Whole run, {formatLength(axis, axis.span)}</span>}
      <ZoomControls hint="Drag here to zoom, or in a chart below to select">
        {SIDES.map((side) => (
          <button
            key={side}
            className="link"
            title={`Compare this range as the ${side}`}
            onClick={() => markShown(side)}
          >
            As {side}
          </button>
        ))}
      </ZoomControls>
    </header>
  );
}

/** The parts of this run that stand on a side of the comparison. */
function ComparedRanges(): ReactElement {
  const span = useAnswers(({ overview }) => overview?.range);
  const plan = useWorkbench(({ session }) => session?.comparison);
  const runId = useWorkbench((state) => shownRun(state)?.id);
  return (
    <div className="compared-ranges" style={PLOT_MARGIN}>
      {SIDES.map((side) => {
        const range = plan?.[side].find(({ run }) => run === runId)?.range;
        if (!range || !span) return null;
        const [from, to] = [range.from, range.to].map((time) => 100 * clamp(fractionAt(span, time), 0, 1));
        const { label, series } = SIDE_STYLES[side];
        return (
          <div key={side} style={{ left: `${from}%`, width: `${to - from}%`, borderColor: seriesColour(series) }}>
            <span>{label}</span>
          </div>
        );
      })}
    </div>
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
