import type { RegionMap } from '../../../app/api';
import { formatCompact, formatCount } from '../../../app/format';
import { describeRegions } from '../../../app/chart/regions';
import { Chart } from '../../chart/Chart';
import { tabulate, type TableData } from '../../ui/table-data';
import { counted, detail, MEASURED, plural } from '../headline';
import { shortKind } from '../../../app/chart/pause-names';
import { Rankings } from '../Rankings';
import { shareOf } from '../shares';
import type { PanelKind } from './panel';

export const regionsPanel: PanelKind<RegionMap> = {
  label: 'Regions',
  show: (map, { controls, blindSpots }) => ({
    shape: 'charted',
    timed: true,
    badge: MEASURED,
    headline: {
      figure: formatCount(map.transitions),
      meaning: plural(map.transitions, 'region transition'),
      details: [
        map.perSecond !== null && detail('', formatCompact(map.perSecond), 'a second'),
        counted(map.regions, 'region'),
        map.stride > 1 && `one in ${formatCount(map.stride)} is drawn`,
      ],
    },
    body: (
      <>
        <Chart
          view="pauses"
          answer="regions"
          label="State of each heap region, over time"
          describe={describeRegions}
          controls={controls}
        />
        <div className="view-ranking">
          <Rankings label="Region ranking" tables={regionTables(map)}>
            {blindSpots}
          </Rankings>
        </div>
      </>
    ),
  }),
};

function regionTables({ byPause, byChange }: RegionMap): TableData[] {
  return [
    tabulate(
      'By pause',
      byPause,
      [
        ['Pauses', (row) => row.pauses, formatCount],
        ['Per pause', (row) => shareOf(row.transitions, row.pauses), formatCompact],
        ['Most', (row) => row.most, formatCount],
      ],
      ({ kind, transitions }) => ({ name: shortKind(kind), weight: transitions }),
    ),
    tabulate('By change', byChange, [['Count', (row) => row.count, formatCount]], ({ from, to, count }) => ({
      name: `${from} → ${to}`,
      weight: count,
    })),
  ];
}
