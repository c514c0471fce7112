import { useCallback, useState, type ReactElement } from 'react';
import type { Charts, Figures, PauseFigures } from '../../../app/api';
import { formatCount, formatDuration, formatShare, UNKNOWN } from '../../../app/format';
import { Chart } from '../../chart/Chart';
import type { Canvas } from '../../chart/drawing';
import { changeView, useWorkbench } from '../../state/workbench';
import { Picker } from '../../ui/choices';
import { MEASURED, ViewFrame, type Headline } from '../ViewFrame';
import { CHART_LABELS, describePauseChart, MEASURE_LABELS, type ReferenceMeasure } from './charts';
import { pauseTables } from './tables';

const UNLOGGED: Headline = { figure: UNKNOWN, meaning: 'pauses are not in this log', details: [] };

export function PausesView({ figures: { pauses } }: { figures: Figures }): ReactElement {
  const rankings = pauseTables(pauses);
  // A log without pause lines may still tell of the heap, or of stalls.
  const tellsSomething = rankings.some((table) => table.rows.length > 0);
  return (
    <ViewFrame
      name="pauses"
      title="GC pauses"
      figures={tellsSomething ? { ...pauses, missing: null } : pauses}
      badge={pauses.missing ? null : MEASURED}
      headline={pauses.missing ? UNLOGGED : headlineOf(pauses)}
      chart={<PauseChart />}
      rankings={rankings}
    />
  );
}

function PauseChart(): ReactElement {
  const name = useWorkbench(({ session }) => session?.view.pauseChart ?? 'pauses');
  const [measure, setMeasure] = useState<ReferenceMeasure>('count');
  const describe = useCallback(
    (charts: Charts, canvas: Canvas) => describePauseChart(charts, canvas, measure),
    [measure],
  );
  const controls = (
    <>
      <Picker label="Chart" value={name} options={CHART_LABELS} onChange={(pauseChart) => changeView({ pauseChart })} />
      {name === 'references' && (
        <Picker label="Measure" value={measure} options={MEASURE_LABELS} onChange={setMeasure} />
      )}
    </>
  );
  return <Chart view="pauses" label={`Chart: ${CHART_LABELS[name]}`} describe={describe} controls={controls} />;
}

function headlineOf({ count, stoppedShare, totalMs, p50Ms, p99Ms, maxMs, threadPauses }: PauseFigures): Headline {
  const counted = (
    <>
      <b data-testid="pause-count">{formatCount(count)}</b> {count === 1 ? 'pause' : 'pauses'}
    </>
  );
  const durations = Object.entries({ p50: p50Ms, p99: p99Ms, max: maxMs }).map(
    ([label, ms]) =>
      ms !== null && (
        <>
          {label} <b>{formatDuration(ms)}</b>
        </>
      ),
  );
  // Under ZGC these, not the pauses, are usually the stall.
  const stalls = threadPauses.slice(0, 1).map((kind) => (
    <span key={kind.name} className="warning">
      also {formatCount(kind.count)} × {kind.name}, max {formatDuration(kind.maxMs)}
    </span>
  ));
  const details = [counted, ...durations, ...stalls];
  if (stoppedShare === null) return { figure: formatDuration(totalMs), meaning: 'stopped in all', details };
  return { figure: formatShare(stoppedShare), meaning: `stopped, ${formatDuration(totalMs)} in all`, details };
}
