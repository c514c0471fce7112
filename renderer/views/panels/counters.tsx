import type { CounterFigures, CounterRow, CyclesPerInstruction, Panels } from '../../../app/api';
import { formatCompact, formatCount, formatDuration, UNKNOWN } from '../../../app/format';
import { describeCounters } from '../../../app/chart/counters';
import { Chart } from '../../chart/Chart';
import { tabulate, type TableData } from '../../ui/table-data';
import { counted, detail, PARTLY_UNTIMED, plural, UNTIMED, type Badge, type Headline } from '../headline';
import { Rankings } from '../Rankings';
import type { PanelKind } from './panel';

const COUNTED: Badge = { label: 'measured', hint: 'Counted by perf stat.' };

export const countersPanel: PanelKind<Panels['counters']> = {
  label: 'Counters',
  show({ figures, traces }, { controls }) {
    const timed = traces.length > 0;
    return {
      shape: timed ? 'charted' : 'ranked',
      timed,
      badge: !timed ? UNTIMED : figures.untimed ? PARTLY_UNTIMED : COUNTED,
      headline: headlineOf(figures),
      body: (
        <>
          {timed && (
            <Chart
              view="locks"
              answer="counters"
              label="Counters, over time"
              describe={describeCounters}
              controls={controls}
            />
          )}
          <div className="view-ranking">
            {!timed && controls}
            <Rankings label="Counter ranking" tables={[counterTable(figures.counters)]} />
          </div>
        </>
      ),
    };
  },
};

function qualifierOf({ core, scope }: CyclesPerInstruction): string {
  return [core && ` on ${core}`, scope && (scope === 'u' ? ', in user space' : ` (:${scope})`)]
    .filter(Boolean)
    .join('');
}

function headlineOf({ counters, cyclesPerInstruction }: CounterFigures): Headline {
  const known = counters.filter(({ total }) => total !== null).length;
  const first = cyclesPerInstruction.at(0);
  if (!first) {
    const details = ['cycles per instruction needs both cycles and instructions'];
    return { figure: formatCount(known), meaning: plural(known, 'counter'), details };
  }
  return {
    figure: first.value.toFixed(2),
    meaning: `cycles per instruction${qualifierOf(first)}`,
    details: [
      ...cyclesPerInstruction.slice(1).map((other) => detail('', other.value.toFixed(2), qualifierOf(other))),
      counted(known, 'counter'),
    ],
  };
}

function formatAmount(amount: number | null, unit: string | null): string {
  if (amount === null) return UNKNOWN;
  if (unit === 'msec') return formatDuration(amount);
  if (unit === 'ns') return formatDuration(amount / 1e6);
  return unit ? `${formatCompact(amount)} ${unit}` : formatCompact(amount);
}

function counterTable(counters: CounterRow[]): TableData {
  const table = tabulate('Counter', counters, [], ({ name, total }) => ({
    name,
    detail: total === null ? 'not counted' : undefined,
  }));
  const rows = table.rows.map((row, index) => {
    const { total, perSecond, unit } = counters[index];
    return { ...row, cells: [formatAmount(total, unit), formatAmount(perSecond, unit)] };
  });
  const raw: TableData['raw'] = () => [
    ['Counter', 'Total', 'Per second', 'Unit'],
    ...counters.map(({ name, total, perSecond, unit }) => [name, total, perSecond, unit]),
  ];
  return { ...table, columns: ['Total', 'Per second'], rows, raw };
}
