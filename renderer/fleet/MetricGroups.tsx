import { GitCompareArrows } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Fleet, FleetMetric, Missing } from '../../app/api';
import { formatMetric } from '../../app/compare/wording';
import { formatCount, formatCountOf } from '../../app/format';
import { SeriesMark } from '../chart/Legend';
import { showRun } from '../compare/actions';
import { WhatDiffers } from '../compare/WhatDiffers';
import { MissingNotice } from '../ui/MissingNotice';
import { compareGroups } from './actions';
import { groupNames, nodeGroups, standsOut, type NodeGroup } from './groups';
import { seriesColour } from '../chart/palette';

const FIRST_NODES = 6;

const FALSE_SHARING_CHECK: Missing = {
  reason:
    'Like nodes that need more cycles for the same code may be falsely sharing a cache line: it depends on where their data happens to lie.',
  remedies: [
    {
      label: 'Record a slow node, open it here and choose “Add to this run”',
      command: 'perf c2c record -p PID -- sleep 10 && perf c2c report --stdio > c2c.txt',
    },
  ],
};

interface Shown {
  metric: FleetMetric;
  nodes: Fleet['nodes'];
}

/** One metric's groups by name, and what else tells them apart. */
export function MetricGroups({ metric, nodes }: Shown): ReactElement {
  const [baseline, candidate] = metric.groups ? groupNames(metric) : ['The rest', 'Outliers'];
  return (
    <>
      <section className="card aside-card" aria-label="Groups">
        <h2>{metric.label}</h2>
        <p className="muted">{metric.summary}</p>
        {nodeGroups(metric).map((group) => (
          <Group key={metric.name + group.name} group={group} metric={metric} nodes={nodes} />
        ))}
        {standsOut(metric) && (
          <button className="button primary compare-groups" onClick={() => compareGroups(metric.name)}>
            <GitCompareArrows /> {metric.groups ? 'Compare the groups' : 'Compare with the rest'}
          </button>
        )}
      </section>
      {standsOut(metric) && <WhatDiffers differences={metric.differences} headings={{ baseline, candidate }} />}
      {standsOut(metric) && metric.name.startsWith('cycles-per-instruction') && (
        <section className="card aside-card" aria-label="Next step">
          <h2>Next step</h2>
          <MissingNotice missing={FALSE_SHARING_CHECK} />
        </section>
      )}
    </>
  );
}

function Group({ group, metric, nodes }: Shown & { group: NodeGroup }): ReactElement {
  const [whole, setWhole] = useState(false);
  const shown = whole ? group.nodes : group.nodes.slice(0, FIRST_NODES);
  return (
    <div className="node-group" role="group" aria-label={group.name}>
      <p className="row">
        <SeriesMark symbol={group.symbol} colour={seriesColour(group.series)} />
        <b>{group.name}</b>
        <span className="muted">{formatCountOf(group.nodes.length, 'node')}</span>
        {group.centre !== null && <b className="pushed">{formatMetric(group.centre, metric.unit)}</b>}
      </p>
      <p className="node-names">
        {shown.map((node) => (
          <button
            key={node}
            className="link"
            title={formatMetric(metric.values[node], metric.unit)}
            onClick={() => showRun(nodes[node].run)}
          >
            <span className="truncated">{nodes[node].name}</span>
          </button>
        ))}
        {shown.length < group.nodes.length && (
          <button className="muted" onClick={() => setWhole(true)}>
            and {formatCount(group.nodes.length - shown.length)} more
          </button>
        )}
      </p>
    </div>
  );
}
