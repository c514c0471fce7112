import type { RegionMap } from '../../../app/api';
import { formatCompact, formatCount } from '../../../app/format';
import { Cells, channelsOf, slotAt } from '../../../app/chart/cells';
import { Chart } from '../../chart/Chart';
import type { Canvas, Drawing, Palette, Readout } from '../../../app/chart/drawing';
import { linearScale } from '../../../app/chart/scales';
import { formatMoment } from '../../../app/time/labels';
import { timeAt } from '../../../app/time/ranges';
import { timeScale } from '../../../app/time/ticks';
import { tabulate, type TableData } from '../../ui/Table';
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

/** Unused regions recede, so that the heap's contents stand out. */
function coloursOf(states: string[], palette: Palette): string[] {
  let used = 0;
  return states.map((state) => {
    if (/uncommitted/i.test(state)) return palette.background;
    return /^(free|empty)/i.test(state) ? palette.track : palette.series(++used);
  });
}

/** Region 0 is at the bottom, as the heap fills. */
function describeRegions({ range, states, stride, rows, cells }: RegionMap, canvas: Canvas): Drawing {
  const buckets = rows > 0 ? cells.length / rows : 0;
  const colours = coloursOf(states, canvas.palette);
  const top = Math.max(1, rows * stride);
  const { ticks } = linearScale(top, canvas.height, formatCount, 1, 1);
  return {
    overTime: true,
    x: timeScale(canvas.axis, range, canvas.width),
    y: { from: 0, to: top, ticks: ticks.filter(({ value }) => value <= top) },
    legend: states.map((name, index) => ({ name, colour: colours[index], symbol: 'square' })),
    emptyText: cells.some((cell) => cell > 0) ? undefined : 'No region events in this range',
    paint(_context, _frame, stretch): void {
      const picture = new Cells(buckets, rows);
      const channels = colours.map(channelsOf);
      cells.forEach((cell, at) => {
        if (cell > 0) picture.set(Math.floor(at / rows), rows - 1 - (at % rows), channels[cell - 1]);
      });
      stretch(picture);
    },
    inspect(x, y, frame): Readout | null {
      if (buckets === 0) return null;
      const bucket = slotAt(x, frame.width, buckets);
      const column = cells.subarray(bucket * rows, (bucket + 1) * rows);
      const row = y === null ? null : slotAt(frame.height - y, frame.height, rows);
      const time = timeAt(range, x / frame.width);
      const region =
        row === null ? '' : ` · region ${formatCount(row * stride)}: ${states[column[row] - 1] ?? 'unknown'}`;
      return {
        title: formatMoment(frame.axis, time) + region,
        rows: states.flatMap((label, index) => {
          const count = column.filter((cell) => cell === index + 1).length;
          const value = `${stride > 1 ? 'about ' : ''}${formatCount(count * stride)}`;
          return count > 0 ? [{ label, value, colour: colours[index] }] : [];
        }),
        event: { tables: ['pauses'], time },
      };
    },
  };
}
