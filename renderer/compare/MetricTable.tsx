import './metric-table.css';
import { useCallback, useState, type ReactElement } from 'react';
import type { ComparedMetric, Comparison } from '../../app/api';
import { isProminent, metricSections, ratioScale } from '../../app/chart/differences';
import type { Canvas } from '../../app/chart/drawing';
import type { Scale } from '../../app/chart/scales';
import { SIDE_STYLES } from '../../app/chart/side-styles';
import { describeSwarm } from '../../app/chart/swarm';
import { SIDES } from '../../app/compare/sides';
import { formatInterval, formatMetric, formatRatio } from '../../app/compare/wording';
import { formatCount } from '../../app/format';
import type { CsvTable } from '../actions/exports';
import { Chart, withoutTime } from '../chart/Chart';
import { changeComparisonView } from '../state/workbench';
import { CsvButton } from '../ui/CsvButton';
import { Prose } from '../ui/Sentences';
import { showRun } from './actions';
import { SideMark, VerdictMark } from './marks';
import { memberName } from './members';
import { RatioBar } from './RatioBar';
import { formatMargin } from './Settings';

const COLUMNS = 6;

interface Shared {
  comparison: Comparison;
  /** The name of the metric that is opened, or empty for none. */
  chosen: string | null;
}

export function MetricTable({ comparison, chosen }: Shared): ReactElement {
  const { metrics, margin } = comparison;
  const scale = ratioScale(metrics, margin);
  return (
    <section className="card metrics" aria-label="Differences">
      <table className="table" aria-label="Differences">
        <thead>
          <tr>
            <th>Metric</th>
            {SIDES.map((side) => (
              <th key={side}>
                <SideMark side={side} />
              </th>
            ))}
            <th title="Candidate over baseline">Ratio</th>
            <th title={`Each ratio's interval. The band is the margin, ${formatMargin(margin)}.`}>
              <div className="ratio-ticks">
                {scale.ticks.map(({ label }) => (
                  <span key={label}>{label}</span>
                ))}
              </div>
            </th>
            <th>
              <div className="row">
                Verdict <CsvButton name="Differences" rows={() => csvRows(metrics)} />
              </div>
            </th>
          </tr>
        </thead>
        {metricSections(metrics).map(({ title, rows }) => (
          <Section key={title} {...{ title, rows, scale, comparison, chosen }} />
        ))}
      </table>
    </section>
  );
}

function csvRows(metrics: ComparedMetric[]): CsvTable['rows'] {
  const fields = ['label', 'unit', 'baseline', 'candidate', 'ratio', 'low', 'high', 'verdict'] as const;
  return [
    ['Metric', 'Unit', 'Baseline', 'Candidate', 'Ratio', 'Low', 'High', 'Verdict'],
    ...metrics.map((metric) => fields.map((field) => metric[field])),
  ];
}

function Section({
  title,
  rows,
  ...shared
}: Shared & { title: string; rows: ComparedMetric[]; scale: Scale }): ReactElement {
  const [whole, setWhole] = useState(false);
  const shown = rows.filter((metric, index) => whole || metric.name === shared.chosen || isProminent(metric, index));
  return (
    <tbody>
      <tr className="metric-section">
        <th className="eyebrow" scope="rowgroup" colSpan={COLUMNS}>
          {title}
        </th>
      </tr>
      {shown.map((metric) => (
        <MetricRow key={metric.name} metric={metric} {...shared} />
      ))}
      {shown.length < rows.length && (
        <tr>
          <td colSpan={COLUMNS}>
            <button className="link" onClick={() => setWhole(true)}>
              Show {formatCount(rows.length - shown.length)} more
            </button>
          </td>
        </tr>
      )}
    </tbody>
  );
}

function MetricRow({
  metric,
  scale,
  comparison,
  chosen,
}: Shared & { metric: ComparedMetric; scale: Scale }): ReactElement {
  const { name, label, unit, verdict, gated } = metric;
  const open = name === chosen;
  const isOnBothSides = SIDES.every((side) => metric[side] !== null);
  return (
    <>
      <tr
        className={gated ? 'gated' : undefined}
        data-metric={name}
        aria-current={open}
        onClick={() => changeComparisonView({ metric: open ? '' : name })}
      >
        <th scope="row">
          <button aria-expanded={open}>{label}</button>
        </th>
        {SIDES.map((side) => (
          <td key={side}>{formatMetric(metric[side], unit)}</td>
        ))}
        <td className="ratio">{formatRatio(metric)}</td>
        <td>
          <RatioBar metric={metric} scale={scale} margin={comparison.margin} />
        </td>
        <td>
          {verdict && isOnBothSides ? (
            <VerdictMark verdict={verdict} />
          ) : (
            <span className="muted">{isOnBothSides ? 'Not judged' : 'One side only'}</span>
          )}
        </td>
      </tr>
      {open && <MetricDetail metric={metric} comparison={comparison} />}
    </>
  );
}

function MetricDetail({ metric, comparison }: { metric: ComparedMetric; comparison: Comparison }): ReactElement {
  const { name, label, better, low, advice } = metric;
  const describe = useCallback(
    ({ metrics, sides }: Comparison, canvas: Canvas) => {
      const shown = metrics.find((other) => other.name === name);
      const groups = SIDES.map((side) => ({
        name: SIDE_STYLES[side].label,
        colour: canvas.palette.series(SIDE_STYLES[side].series),
        symbol: SIDE_STYLES[side].dot,
        dots: sides[side].flatMap((member, index) => {
          const value = shown?.runs[side][index] ?? null;
          return value === null ? [] : [{ name: memberName(member), value, open: () => showRun(member.run) }];
        }),
      }));
      return describeSwarm(groups, shown?.unit ?? 'number', canvas);
    },
    [name],
  );
  return (
    <tr className="metric-detail">
      <td colSpan={COLUMNS}>
        <p>
          {low !== null &&
            `The ratio lies within ${formatInterval(metric)}, against a margin of ${formatMargin(comparison.margin)}. `}
          {better ? `${better === 'lower' ? 'Lower' : 'Higher'} is better. ` : 'Shown as a fact, without a test. '}
          {advice && <Prose text={advice} />}
        </p>
        {SIDES.some((side) => comparison.sides[side].length > 1) && (
          <Chart
            name="runs"
            answer="comparison"
            label={`${label}: a dot for each run`}
            describe={describe}
            axisOf={withoutTime}
            withoutLegend
          />
        )}
      </td>
    </tr>
  );
}
