import type { Fleet, FleetMetric } from '../../app/api';
import type { SymbolName } from '../../app/chart/drawing';
import { lowered } from '../../app/compare/wording';

export interface NodeGroup {
  name: string;
  /** Its colour in the palette. */
  series: number;
  symbol: SymbolName;
  /** Indexes in `Fleet.nodes`. */
  nodes: number[];
  centre: number | null;
}

/** What the two groups are called. A fact has no better end. */
export function groupNames({ better, centres }: FleetMetric): [string, string] {
  if (better) return ['Better group', 'Worse group'];
  return centres && centres[0] > centres[1] ? ['Higher group', 'Lower group'] : ['Lower group', 'Higher group'];
}

/** The nodes that have a value, each in one group. */
export function nodeGroups(metric: FleetMetric): NodeGroup[] {
  const { groups, outliers, centres, values } = metric;
  const [first, second] = groupNames(metric);
  const grouped = new Set([...(groups ?? []).flat(), ...outliers]);
  const rest = values.flatMap((value, node) => (value === null || grouped.has(node) ? [] : [node]));
  const all: NodeGroup[] = [
    { name: first, series: 1, symbol: 'diamond', nodes: groups?.[0] ?? [], centre: centres?.[0] ?? null },
    { name: second, series: 2, symbol: 'circle', nodes: groups?.[1] ?? [], centre: centres?.[1] ?? null },
    {
      name: outliers.length === 1 ? 'Outlier' : 'Outliers',
      series: 0,
      symbol: 'triangle',
      nodes: outliers,
      centre: null,
    },
    { name: grouped.size > 0 ? 'The rest' : 'All nodes', series: 5, symbol: 'circle', nodes: rest, centre: null },
  ];
  return all.filter(({ nodes }) => nodes.length > 0);
}

/** How a strip tells its dots apart: by its own groups or, without any, by those that the fleet leads with. */
export function dotGroups(metric: FleetMetric, { metrics: [leading] }: Fleet): NodeGroup[] {
  if (standsOut(metric) || !standsOut(leading)) return nodeGroups(metric);
  const values = metric.values;
  return nodeGroups({ ...leading, values }).map((group) => ({
    ...group,
    name: `${group.name} in ${lowered(leading.label)}`,
    nodes: group.nodes.filter((node) => values[node] !== null),
  }));
}

export function standsOut({ groups, outliers }: FleetMetric): boolean {
  return groups !== null || outliers.length > 0;
}

export function metricNamed({ metrics }: Fleet, name: string | null): FleetMetric | undefined {
  return metrics.find((metric) => metric.name === name) ?? metrics.at(0);
}
