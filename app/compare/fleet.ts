import { mean, median } from 'simple-statistics';
import type { Fleet, FleetMetric } from '../api/comparing';
import { formatCount, formatCountOf } from '../format';
import type { Range } from '../model/time';
import { axisOf, describeRun } from '../queries/describe';
import { differencesBetween } from './differences';
import { centreOf } from './estimate';
import { Measurement, metricsIn, type ListedMetric, type NamedRun } from './measurement';
import { describeMetric, floorOf } from './metrics';
import { ALL_ROWS } from './part';
import { LEAST_NODES, splitOf, type Point } from './split';
import { formatMetric, listOf, lowered } from './wording';

/** Of a group, the share that may lie nearer the other in one half of the time. */
const STRAYS = 0.1;

export function judgeFleet(runs: readonly NamedRun[]): Omit<Fleet, 'outdated'> {
  const { window, isUneven } = commonWindow(runs);
  const measurements = runs.map(({ run }) => Measurement.of(run, { ranges: window && [window], untimed: ALL_ROWS }));
  const names = runs.map(({ name }) => name);
  const listed = metricsIn(measurements).filter(({ better }) => better !== null);
  const judged = listed.map((metric) => judgeMetric(metric, measurements, names));

  const perLoad = judged.find(({ name }) => name === 'stopped-per-gib');
  judged.forEach((metric, index) => {
    const loadDiffers = metric.differences.some(({ label }) => label === 'Allocation rate');
    if (listed[index].followsLoad && metric.groups && loadDiffers && !perLoad?.groups)
      metric.summary += ' Their load differs too, and per GiB allocated they stop alike.';
  });
  const rank = ({ groups, outliers, main }: FleetMetric): number =>
    (groups ? 4 : outliers.length > 0 ? 2 : 0) + Number(main);
  const metrics = judged.sort((a, b) => rank(b) - rank(a));
  return {
    nodes: runs.map(({ id, name, run }) => ({ run: id, name, description: describeRun(run) })),
    headline: headlineOf(metrics, names),
    caveats: isUneven ? ['The logs have too little time in common, so each node is measured over its own.'] : [],
    window,
    metrics,
  };
}

/** The wall-clock time that all logs cover, if that is at least half of a typical one. */
function commonWindow(runs: readonly NamedRun[]): { window: Range | null; isUneven: boolean } {
  const spans = runs.flatMap(({ run }) => {
    const axis = axisOf(run);
    return axis?.clock === 'wall' ? axis.span : [];
  });
  if (spans.length === 0 || spans.length < runs.length) return { window: null, isUneven: false };
  const window = { from: Math.max(...spans.map(({ from }) => from)), to: Math.min(...spans.map(({ to }) => to)) };
  const length = window.to - window.from;
  const lengths = spans.map(({ from, to }) => to - from);
  const isUneven = length < median(lengths) / 2;
  // Logs that begin and end within moments of each other need no cutting.
  return { window: isUneven || length > Math.max(...lengths) * 0.95 ? null : window, isUneven };
}

function judgeMetric(metric: ListedMetric, measurements: readonly Measurement[], names: string[]): FleetMetric {
  const readings = measurements.map((measurement) => measurement.readingOf(metric));
  const values = readings.map((reading) => reading?.value ?? null);
  const unsplit = { ...describeMetric(metric), values, groups: null, outliers: [], centres: null, differences: [] };
  const { needs } = metric;
  const points = readings.flatMap((reading, node) =>
    reading && (reading.events ?? 0) >= (needs?.events ?? 0) ? { node, log: logOf(metric, reading.value) } : [],
  );
  if (points.length < LEAST_NODES) {
    const having = needs ? `about ${formatCount(needs.events)} ${needs.of} each` : 'this figure';
    return { ...unsplit, summary: `No verdict: that takes ${LEAST_NODES} nodes with ${having}.` };
  }
  const methods = new Set(readings.flatMap((reading) => reading?.method ?? []));
  if (methods.size > 1)
    return { ...unsplit, summary: `No verdict: the nodes measure this differently (${[...methods].join('; ')}).` };

  const split = splitOf(points);
  const isSteady = split.groups !== null && holdsInBothHalves(metric, split.groups, measurements);
  const nodesOf = (group: readonly Point[]): number[] => group.map(({ node }) => node).sort((a, b) => a - b);
  const outliers = nodesOf(split.outliers);
  const [lower, upper] = split.groups && isSteady ? split.groups.map(nodesOf) : [];
  const groups: FleetMetric['groups'] = isSteady ? (metric.better === 'lower' ? [lower, upper] : [upper, lower]) : null;
  const centre = (nodes: readonly number[]): number =>
    centreOf(
      nodes.flatMap((node) => values[node] ?? []),
      floorOf(metric),
    );
  const shown = (nodes: readonly number[]): string => formatMetric(centre(nodes), metric.unit);

  const rest = nodesOf(points).filter((node) => !outliers.includes(node));
  const sentences = [
    groups
      ? `Two groups: ${formatCountOf(groups[0].length, 'node')} at ${shown(groups[0])}, and ${formatCountOf(groups[1].length, 'node')} at ${shown(groups[1])}.`
      : split.groups
        ? 'The nodes seem to split, but not alike in both halves of the time.'
        : `No split: ${formatCountOf(rest.length, 'node')} around ${shown(rest)}.`,
  ];
  if (outliers.length > 0) {
    const lone = listOf(outliers.map((node) => `${names[node]} at ${shown([node])}`));
    sentences.push(`${outliers.length > 1 ? 'Outliers' : 'Outlier'}: ${lone}.`);
  }
  const [baseline, candidate] = (groups ?? [rest, outliers]).map((nodes) => nodes.map((node) => measurements[node]));
  return {
    ...unsplit,
    groups,
    outliers,
    centres: groups && [centre(groups[0]), centre(groups[1])],
    summary: sentences.join(' '),
    differences: candidate.length > 0 ? differencesBetween({ baseline, candidate }) : [],
  };
}

function logOf(metric: ListedMetric, value: number): number {
  return Math.log(Math.max(value, floorOf(metric)));
}

/** Totals, which have no halves, pass. */
function holdsInBothHalves(metric: ListedMetric, groups: Point[][], measurements: readonly Measurement[]): boolean {
  const halves = groups.map((group) =>
    group
      .map(({ node }) => measurements[node].inBatches(metric, 2).filter((reading) => reading !== null))
      .filter((readings) => readings.length === 2),
  );
  if (halves.some((group) => group.length === 0)) return true;
  return [0, 1].every((half) => {
    const [lower, upper] = halves.map((group) => group.map((readings) => logOf(metric, readings[half].value)));
    const middle = (mean(lower) + mean(upper)) / 2;
    return (
      lower.filter((log) => log >= middle).length <= lower.length * STRAYS &&
      upper.filter((log) => log <= middle).length <= upper.length * STRAYS
    );
  });
}

function headlineOf(metrics: readonly FleetMetric[], names: readonly string[]): string {
  const nodes = names.length;
  if (nodes < LEAST_NODES) return `No verdict: that takes ${LEAST_NODES} nodes, and this fleet has ${nodes}.`;
  const [first] = metrics as [FleetMetric?];
  if (first?.groups) {
    const [better, worse] = first.groups;
    const alike = metrics.filter(({ groups }) => groups?.[0].join() === better.join());
    const named = alike.some(({ main }) => main) ? alike.filter(({ main }) => main) : alike;
    const labels = listOf(named.map(({ label }) => lowered(label)));
    return `The fleet splits in two: ${better.length} nodes do better than ${worse.length} in ${labels}.`;
  }
  if (!first || metrics.every(({ summary }) => summary.startsWith('No verdict')))
    return `No verdict: no figure is known well enough for ${LEAST_NODES} nodes.`;
  const lone = [...new Set(metrics.flatMap(({ outliers }) => outliers))].map((node) => names[node]);
  const but = lone.length > 0 ? `, but ${listOf(lone)} ${lone.length > 1 ? 'are outliers' : 'is an outlier'}` : '';
  return `The ${formatCount(nodes)} nodes do not fall into two groups${but}.`;
}
