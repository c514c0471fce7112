import '../compare/page.css';
import './fleet.css';
import { FolderOpen } from 'lucide-react';
import { memo, useCallback, useState, type ReactElement } from 'react';
import type { Fleet as FleetAnswer, FleetMetric } from '../../app/api';
import type { Canvas } from '../../app/chart/drawing';
import { describeSwarm } from '../../app/chart/swarm';
import { formatCount, formatCountOf } from '../../app/format';
import type { CsvTable } from '../actions/exports';
import { Chart, withoutTime } from '../chart/Chart';
import { Legend } from '../chart/Legend';
import { showRun } from '../compare/actions';
import { Caveats } from '../compare/WhatDiffers';
import { useAnswers } from '../state/answers';
import { changeView, useWorkbench } from '../state/workbench';
import { CsvButton } from '../ui/CsvButton';
import { PictureButton } from '../ui/PictureButton';
import { chooseFleet, retestFleet, viewAsFleet } from './actions';
import { dotGroups, metricNamed, nodeGroups, standsOut } from './groups';
import { MetricGroups } from './MetricGroups';
import { seriesColour } from '../chart/palette';

/** Each strip is a chart of its own, and a fleet can have a metric for every lock. */
const STRIPS_AT_ONCE = 10;

export function Fleet(): ReactElement {
  const isFleet = useWorkbench(({ session }) => session?.fleet);
  const reading = useWorkbench(({ task }) => task !== null);
  const chosenName = useWorkbench(({ session }) => session?.view.fleetMetric ?? null);
  const fleet = useAnswers((answers) => answers.fleet);
  const [strips, setStrips] = useState(STRIPS_AT_ONCE);
  if (!isFleet && !reading) return <FleetSetup />;
  if (!fleet) return <p className="page-waiting muted">{reading ? 'Reading the nodes…' : 'Measuring the nodes…'}</p>;

  const { metrics, nodes, headline, caveats, outdated } = fleet;
  const chosen = metricNamed(fleet, chosenName);
  const leading = metrics.slice(0, 1).filter(standsOut).flatMap(nodeGroups);
  const legend = leading.map(({ name, symbol, series }) => ({ name, symbol, colour: seriesColour(series) }));
  const shown = metrics.filter((metric, index) => index < strips || metric === chosen);
  return (
    <section className="page" aria-label="Fleet">
      <header className={`answer card ${metrics.some(standsOut) ? 'stands-out' : ''}`}>
        <h1>{formatCountOf(nodes.length, 'node')}</h1>
        <div className="answer-text">
          <p className="answer-headline" data-testid="fleet-headline">
            {headline}
          </p>
          <p className="row muted">
            Each dot is a node: click one to open it.
            <Legend items={legend} />
          </p>
        </div>
        {outdated && (
          <button className="button" title="A live node has grown since this was measured" onClick={retestFleet}>
            Measure again
          </button>
        )}
        <CsvButton name="Nodes" rows={() => nodeRows(fleet)} />
        <PictureButton name="Fleet" />
      </header>
      <div className="page-columns">
        <ul className="card strips" aria-label="Metrics">
          {shown.map((metric) => (
            <Strip key={metric.name} metric={metric} chosen={metric === chosen} />
          ))}
          {shown.length < metrics.length && (
            <li className="more-strips">
              <button className="link" onClick={() => setStrips(strips + STRIPS_AT_ONCE)}>
                Show more of the other {formatCount(metrics.length - shown.length)}
              </button>
            </li>
          )}
        </ul>
        <div className="page-aside">
          {chosen && <MetricGroups metric={chosen} nodes={nodes} />}
          <Caveats caveats={caveats} />
        </div>
      </div>
    </section>
  );
}

function nodeRows({ nodes, metrics }: FleetAnswer): CsvTable['rows'] {
  return [
    ['Node', 'VM', ...metrics.map(({ label, unit }) => `${label} (${unit})`)],
    ...nodes.map(({ name, description }, node) => [name, description, ...metrics.map(({ values }) => values[node])]),
  ];
}

const Strip = memo(function Strip({ metric, chosen }: { metric: FleetMetric; chosen: boolean }): ReactElement {
  const { name, label, groups, outliers, better } = metric;
  const describe = useCallback(
    (fleet: FleetAnswer, canvas: Canvas) => {
      const shown = metricNamed(fleet, name);
      const swarms = (shown ? dotGroups(shown, fleet) : []).map((group) => ({
        name: group.name,
        symbol: group.symbol,
        colour: canvas.palette.series(group.series),
        dots: group.nodes.map((node) => ({
          name: fleet.nodes[node].name,
          value: shown?.values[node] ?? 0,
          open: () => showRun(fleet.nodes[node].run),
        })),
      }));
      return describeSwarm(swarms, shown?.unit ?? 'number', canvas);
    },
    [name],
  );
  const found = [
    groups && `Two groups: ${groups[0].length} and ${groups[1].length}`,
    outliers.length > 0 && formatCountOf(outliers.length, 'outlier'),
  ].filter(Boolean);
  return (
    <li className="strip" aria-current={chosen} onClick={() => changeView({ fleetMetric: name })}>
      <button>
        <b title={label}>{label}</b>
        {found.length > 0 && <span className="warning">{found.join(', ')}</span>}
        {better && <span className="muted">{better} is better</span>}
      </button>
      <Chart
        name={name}
        answer="fleet"
        label={`${label}: a dot for each node`}
        describe={describe}
        axisOf={withoutTime}
        withoutLegend
      />
    </li>
  );
});

function FleetSetup(): ReactElement {
  const runs = useWorkbench(({ session }) => session?.runs.length ?? 0);
  return (
    <section className="setup" aria-label="Choose a fleet">
      <h1>Do some nodes differ from the rest?</h1>
      <p className="muted">
        Each log or subfolder of the folder is one node. With eight or more, Stallsight says whether they fall into two
        groups.
      </p>
      <div className="row">
        {runs > 1 && (
          <button className="button primary" onClick={viewAsFleet}>
            Take these {formatCount(runs)} runs as nodes
          </button>
        )}
        <button className="button" onClick={chooseFleet}>
          <FolderOpen /> Open a folder of nodes…
        </button>
      </div>
    </section>
  );
}
