import { useCallback, useMemo, useState, type ReactElement, type ReactNode } from 'react';
import type { Axis, ComparedRun, Figures, Sides } from '../../app/api';
import type { Canvas, Drawing } from '../../app/chart/drawing';
import { describeLanes } from '../../app/chart/lanes';
import { describeSide, type DescribeSide, type PairedCharts } from '../../app/chart/paired';
import { CHART_LABELS, describePauseChart, MEASURE_LABELS, type ReferenceMeasure } from '../../app/chart/pauses';
import { describeSchedulers } from '../../app/chart/schedulers';
import { SIDE_STYLES } from '../../app/chart/side-styles';
import { describeWaiting } from '../../app/chart/waiting';
import { SIDES } from '../../app/compare/sides';
import type { PauseChartName, SideName, ViewName } from '../../app/session/manifest';
import { pickEventAt } from '../actions/events';
import { Chart, withoutTime } from '../chart/Chart';
import { useAnswers, type SideScope } from '../state/answers';
import { hasFigures } from '../state/panels';
import { changeView, useWorkbench } from '../state/workbench';
import { Picker } from '../ui/choices';
import { MissingNotice } from '../ui/MissingNotice';
import type { TableData } from '../ui/table-data';
import { HeadlineText, type Headline } from '../views/headline';
import { lockHeadline } from '../views/locks/LocksView';
import { lockTable } from '../views/locks/tables';
import { pauseHeadline } from '../views/pauses/PausesView';
import { pauseTables } from '../views/pauses/tables';
import { schedulerHeadline, workerHeadline } from '../views/queues/QueuesView';
import { schedulerTables } from '../views/queues/scheduler-tables';
import { StealSummary } from '../views/queues/StealSummary';
import { queueTables } from '../views/queues/tables';
import { Rankings } from '../views/Rankings';
import { titleOf, ViewFrame } from '../views/ViewFrame';
import { showRun } from './actions';
import { PAIRED_PAUSE_CHARTS, pairedPauseChart } from './answers';
import { SideMark } from './marks';
import { memberName } from './members';

const CONTENTS: Record<ViewName, { headline(figures: Figures): Headline; tables(figures: Figures): TableData[] }> = {
  locks: { headline: ({ locks }) => lockHeadline(locks), tables: ({ locks }) => [lockTable(locks.ranking)] },
  pauses: { headline: ({ pauses }) => pauseHeadline(pauses), tables: ({ pauses }) => pauseTables(pauses) },
  queues: {
    headline: ({ queues }) => (queues.schedulers ? schedulerHeadline(queues.schedulers) : workerHeadline(queues)),
    tables: ({ queues }) => (queues.schedulers ? schedulerTables(queues.schedulers) : queueTables(queues)),
  },
};

const PAUSE_CHARTS = Object.fromEntries(PAIRED_PAUSE_CHARTS.map((name) => [name, CHART_LABELS[name]])) as Record<
  PauseChartName,
  string
>;

const describeQueues: DescribeSide = (charts, canvas, peer) =>
  charts.schedulers ? describeSchedulers(charts, canvas, peer) : describeLanes(charts, canvas);

interface PairedViewProps {
  name: ViewName;
  figures: Sides<Figures> & { scope: SideScope };
  members: Sides<ComparedRun>;
  /** Whether either side has evidence for this view. */
  filled: boolean;
}

export function PairedView({ name, figures, members, filled }: PairedViewProps): ReactElement {
  const pauseChart = useWorkbench(({ session }) => pairedPauseChart(session?.view.pauseChart));
  const placed = useAnswers(({ pairedCharts }) => SIDES.filter((side) => pairedCharts?.[side]).join());
  const sides = useAnswers(({ comparison }) => comparison?.sides);
  const [measure, setMeasure] = useState<ReferenceMeasure>('count');
  const describe = useMemo((): DescribeSide => {
    if (name === 'pauses') return (charts, canvas) => describePauseChart(charts, canvas, measure);
    return name === 'locks' ? describeWaiting : describeQueues;
  }, [name, measure]);

  const charted = SIDES.filter(
    (side) => placed.includes(side) && hasFigures(name, figures[side]) && !figures[side][name].untimed,
  );
  const controls = name === 'pauses' && (
    <>
      <Picker
        label="Chart"
        value={pauseChart}
        options={PAUSE_CHARTS}
        onChange={(chosen) => changeView({ pauseChart: chosen })}
      />
      {pauseChart === 'references' && (
        <Picker label="Measure" value={measure} options={MEASURE_LABELS} onChange={setMeasure} />
      )}
    </>
  );

  function show(side: SideName): ReactElement {
    const { missing } = figures[side][name];
    const filledHere = hasFigures(name, figures[side]);
    const runs = sides?.[side].length ?? 1;
    const heading = (
      <div className="side-heading">
        <p className="row" title={memberName(members[side])}>
          <SideMark side={side} />{' '}
          <span className="truncated muted">
            {memberName(members[side])}
            {runs > 1 && `, one of ${runs} runs`}
          </span>
        </p>
        {filledHere && (
          <HeadlineText headline={CONTENTS[name].headline(figures[side])} testId={`${name}-${side}-headline`} />
        )}
        {name === 'queues' && <StealSummary queues={figures[side].queues} />}
      </div>
    );
    return (
      <div key={side} className={`paired-side ${side}`}>
        {charted.includes(side) ? (
          <SideChart view={name} side={side} describe={describe} controls={side === charted[0] ? controls : null}>
            {heading}
          </SideChart>
        ) : (
          <>
            {heading}
            <div className="view-ranking">
              {filledHere ? (
                <Rankings label={`${SIDE_STYLES[side].label} ranking`} tables={CONTENTS[name].tables(figures[side])} />
              ) : (
                missing && <MissingNotice missing={missing} />
              )}
            </div>
          </>
        )}
      </div>
    );
  }

  const { missing } = figures.candidate[name];
  return (
    <ViewFrame
      name={name}
      shape={filled ? 'paired' : 'empty'}
      timed={charted.length > 0}
      scope={figures.scope}
      badge={null}
      headline={null}
    >
      {filled ? SIDES.map(show) : missing && <MissingNotice missing={missing} />}
    </ViewFrame>
  );
}

interface SideChartProps {
  view: ViewName;
  side: SideName;
  describe: DescribeSide;
  /** Null for the chart that shares the other's legend. */
  controls: ReactNode;
  children: ReactNode;
}

const NOT_PLACED: Drawing = { overTime: false, x: { from: 0, to: 1, ticks: [] }, y: { from: 0, to: 1, ticks: [] } };

function SideChart({ view, side, describe, controls, children }: SideChartProps): ReactElement {
  const axisOf = useCallback((paired: PairedCharts): Axis => paired[side]?.axis ?? withoutTime(), [side]);
  const describeOwn = useCallback(
    (paired: PairedCharts, canvas: Canvas): Drawing => {
      const own = paired[side];
      if (!own) return NOT_PLACED;
      const drawing = describeSide(own, paired, side, canvas, describe);
      return {
        ...drawing,
        inspect(x, y, frame) {
          const readout = drawing.inspect?.(x, y, frame) ?? null;
          const event = readout?.event;
          if (!event) return readout;
          const open = (): void => {
            showRun(own.run);
            pickEventAt({ ...event, time: event.time + own.origin });
          };
          return { ...readout, open };
        },
      };
    },
    [side, describe],
  );
  return (
    <Chart
      view={view}
      name={`${view}-${side}`}
      answer="pairedCharts"
      label={`${titleOf(view)} of the ${side}, over time`}
      describe={describeOwn}
      axisOf={axisOf}
      controls={controls}
      withoutLegend={controls === null}
    >
      {children}
    </Chart>
  );
}
