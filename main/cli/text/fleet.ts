import { median } from 'simple-statistics';
import type { Fleet, FleetMetric } from '../../../app/api';
import { formatMetric, NO_DIFFERENCES } from '../../../app/compare/wording';
import { formatDuration, formatWallClock } from '../../../app/format';
import { groupBy } from '../../../app/maps';
import { differenceTable } from './comparison';
import { sectionsText } from './sections';
import { textTable } from './table';

const LISTED_NODES = 12;

export function fleetText({ headline, caveats, window, nodes, metrics }: Fleet): string {
  const namesOf = (indices: readonly number[]): string => {
    const names = indices.slice(0, LISTED_NODES).map((node) => nodes[node].name);
    return names.join(', ') + (indices.length > LISTED_NODES ? ` and ${indices.length - LISTED_NODES} more` : '');
  };
  // Metrics that single out the same nodes are told together.
  const findings = groupBy(
    metrics.filter(({ groups, outliers }) => groups !== null || outliers.length > 0),
    ({ groups, outliers }) => JSON.stringify(groups?.toSorted((a, b) => a[0] - b[0]) ?? outliers),
  );
  const measured = window
    ? [`Measured over the ${formatDuration(window.to - window.from)} from ${formatWallClock(window.from, 0)} UTC.`]
    : [];

  return sectionsText([
    [headline, [...measured, ...caveats]],
    ...[...findings.values()].map((alike): [string, string[]] => {
      const [{ groups, outliers, differences, label }] = alike;
      const table = differenceTable(differences, groups ? ['Better', 'Worse'] : ['The rest', 'Outliers']);
      return [
        groups ? `Groups by ${label}` : `Outliers in ${label}`,
        [
          ...(groups ? [`Better: ${namesOf(groups[0])}`, `Worse:  ${namesOf(groups[1])}`] : [namesOf(outliers)]),
          '',
          ...alike.map(({ label, summary }) => `${label}. ${summary}`),
          '',
          ...(table.length > 0 ? table : [NO_DIFFERENCES]),
        ],
      ];
    }),
    ['All metrics', textTable(['', 'Nodes', 'Lowest', 'Median', 'Highest', 'Groups'], metrics.map(spreadCells))],
  ]);
}

function spreadCells({ label, unit, values, groups, outliers }: FleetMetric): string[] {
  const known = values.filter((value) => value !== null);
  const spread = [Math.min(...known), median(known), Math.max(...known)].map((value) => formatMetric(value, unit));
  const sizes = [
    ...(groups?.map(({ length }) => length) ?? [known.length - outliers.length]),
    ...outliers.map(() => 1),
  ];
  return [label, String(known.length), ...spread, sizes.length > 1 ? sizes.join(' + ') : ''];
}
