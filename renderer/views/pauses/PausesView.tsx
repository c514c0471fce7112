import { useCallback, useEffect, useState, type ReactElement, type ReactNode } from 'react';
import type { Charts, Figures, PauseFigures } from '../../../app/api';
import { formatCount, formatDuration, formatShare, UNKNOWN } from '../../../app/format';
import type { PauseChartName } from '../../../app/session/manifest';
import { Chart } from '../../chart/Chart';
import type { Canvas } from '../../../app/chart/drawing';
import { changeView, useWorkbench } from '../../state/workbench';
import { Picker } from '../../ui/choices';
import { detail, MEASURED, type Headline } from '../headline';
import { View } from '../View';
import { CHART_LABELS, describePauseChart, MEASURE_LABELS, type ReferenceMeasure } from '../../../app/chart/pauses';
import { pauseTables } from './tables';

const UNLOGGED: Headline = { figure: UNKNOWN, meaning: 'pauses are not in this log', details: [] };

/** The other charts are of a whole VM's collections. */
const PROCESS_CHARTS = { pauses: CHART_LABELS.pauses } as typeof CHART_LABELS;

export function PausesView({ figures }: { figures: Figures }): ReactElement {
  const { pauses } = figures;
  const chosen = useWorkbench(({ session }) => session?.view.pauseChart ?? 'pauses');
  const byProcess = pauses.scope === 'process';
  useEffect(() => {
    if (byProcess && chosen !== 'pauses') changeView({ pauseChart: 'pauses' });
  }, [byProcess, chosen]);
  return (
    <View
      name="pauses"
      figures={figures}
      badge={pauses.missing ? null : MEASURED}
      headline={pauseHeadline(pauses)}
      charts={{
        label: 'Chart',
        value: chosen,
        options: byProcess ? PROCESS_CHARTS : CHART_LABELS,
        onChange: (pauseChart) => changeView({ pauseChart }),
      }}
      chart={(controls) => <PauseChart name={chosen} chartSwitch={controls} />}
      rankings={pauseTables(pauses)}
    />
  );
}

function PauseChart({ name, chartSwitch }: { name: PauseChartName; chartSwitch: ReactNode }): ReactElement {
  const [measure, setMeasure] = useState<ReferenceMeasure>('count');
  const describe = useCallback(
    (charts: Charts, canvas: Canvas) => describePauseChart(charts, canvas, measure),
    [measure],
  );
  const controls = (
    <>
      {chartSwitch}
      {name === 'references' && (
        <Picker label="Measure" value={measure} options={MEASURE_LABELS} onChange={setMeasure} />
      )}
    </>
  );
  return (
    <Chart
      view="pauses"
      answer="charts"
      label={`Chart: ${CHART_LABELS[name]}`}
      describe={describe}
      controls={controls}
    />
  );
}

export function pauseHeadline(pauses: PauseFigures): Headline {
  if (pauses.missing) return UNLOGGED;
  return pauses.scope === 'process' ? processHeadline(pauses) : vmHeadline(pauses);
}

/** Processes stop one at a time, so their times are never added up or given as a share. */
function processHeadline({ threadPauses, threadPauseThresholdMs }: PauseFigures): Headline {
  const threshold = threadPauseThresholdMs !== null && detail('reported from', formatDuration(threadPauseThresholdMs));
  if (threadPauses.length === 0)
    return { figure: UNKNOWN, meaning: 'no long stop reported here', details: [threshold] };
  return {
    figure: formatDuration(Math.max(...threadPauses.map(({ maxMs }) => maxMs ?? 0))),
    meaning: 'longest, of one process',
    details: [...threadPauses.map(({ name, count }) => detail('', formatCount(count), `× ${name}`)), threshold],
  };
}

function vmHeadline({ count, stoppedShare, totalMs, p50Ms, p99Ms, maxMs, threadPauses, vms }: PauseFigures): Headline {
  const counted = (
    <>
      <b data-testid="pause-count">{formatCount(count)}</b> {count === 1 ? 'pause' : 'pauses'}
    </>
  );
  const durations = Object.entries({ p50: p50Ms, p99: p99Ms, max: maxMs }).map(
    ([label, ms]) => ms !== null && detail(label, formatDuration(ms)),
  );
  // Under ZGC these, not the pauses, are usually the stall.
  const stalls = threadPauses.slice(0, 1).map((kind) => (
    <span key={kind.name} className="warning">
      also {formatCount(kind.count)} × {kind.name}, max {formatDuration(kind.maxMs)}
    </span>
  ));
  const details = [counted, ...durations, ...stalls];
  const inAll = vms.length > 0 ? `in ${vms.length} VMs` : 'in all';
  if (stoppedShare === null) return { figure: formatDuration(totalMs), meaning: `stopped ${inAll}`, details };
  return { figure: formatShare(stoppedShare), meaning: `stopped, ${formatDuration(totalMs)} ${inAll}`, details };
}
