import './functions.css';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { FunctionRow, TimeSplit } from '../../../app/api';
import { formatCount, formatDuration } from '../../../app/format';
import { Table } from '../../ui/Table';
import { tabulate, type Column } from '../../ui/table-data';
import { counted, detail, plural, type Badge, type Headline } from '../headline';
import { Calls } from './Calls';
import type { PanelKind } from './panel';

const PROFILED: Badge = {
  label: 'profiled',
  hint: 'Wall-clock totals from fprof, with no place on the time axis. Tracing slows the code that it times.',
};

const PARTS: Record<keyof TimeSplit, string> = {
  ownMs: 'Own',
  calleesMs: 'Callees',
  scheduledOutMs: 'Scheduled out',
  gcMs: 'GC',
};
const PART_KEYS = Object.keys(PARTS) as (keyof TimeSplit)[];

const COLUMNS: Column<FunctionRow>[] = [
  ['Calls', (row) => row.calls, formatCount],
  ['Total', (row) => row.accMs, formatDuration],
  [PARTS.ownMs, (row) => row.ownMs, formatDuration],
  [PARTS.calleesMs, (row) => row.split?.calleesMs ?? null, formatDuration],
  [PARTS.scheduledOutMs, (row) => row.split?.scheduledOutMs ?? row.suspendedMs, formatDuration],
  [PARTS.gcMs, (row) => row.split?.gcMs ?? null, formatDuration],
];

export const functionsPanel: PanelKind<FunctionRow[]> = {
  label: 'Functions',
  show: (functions, { controls }) => ({
    shape: 'wide',
    timed: false,
    badge: PROFILED,
    headline: headlineOf(functions),
    body: <Functions functions={functions} controls={controls} />,
  }),
};

function mostScheduledOut(functions: FunctionRow[]): FunctionRow | undefined {
  const suspended = functions.filter((row) => !row.pseudo && row.suspendedMs);
  return suspended.sort((a, b) => (b.suspendedMs ?? 0) - (a.suspendedMs ?? 0)).at(0);
}

function headlineOf(functions: FunctionRow[]): Headline {
  const count = functions.filter((row) => !row.pseudo).length;
  const most = mostScheduledOut(functions);
  if (!most) return { figure: formatCount(count), meaning: `${plural(count, 'function')} profiled`, details: [] };
  return {
    figure: formatDuration(most.suspendedMs),
    meaning: `scheduled out in ${most.name}`,
    details: [
      most.suspends !== null && counted(most.suspends, 'time'),
      detail('that function took', formatDuration(most.accMs), 'in all'),
      counted(count, 'function'),
    ],
  };
}

function Functions({ functions, controls }: { functions: FunctionRow[]; controls: ReactNode }): ReactElement {
  const [order, setOrder] = useState({ column: 'Total', descending: true });
  const [filter, setFilter] = useState('');
  const [picked, pick] = useState<string | null>(null);

  const valueOf = COLUMNS.find(([title]) => title === order.column)?.[1];
  const compare = (a: FunctionRow, b: FunctionRow): number =>
    valueOf ? (valueOf(a) ?? -1) - (valueOf(b) ?? -1) : a.name.localeCompare(b.name);
  const rows = functions
    .filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()))
    .sort((a, b) => (order.descending ? compare(b, a) : compare(a, b)));
  const shown = picked ?? (mostScheduledOut(functions) ?? functions.at(0))?.name;

  const table = tabulate('Function', rows, COLUMNS, ({ name, pseudo, accMs, split }) => ({
    name,
    detail: pseudo ? (name === 'suspend' ? 'all time scheduled out' : 'all time in GC') : undefined,
    weight: accMs,
    parts: split ? PART_KEYS.map((key) => ({ className: `time-${key}`, weight: split[key] })) : undefined,
    picked: name === shown,
    open: { hint: 'Click for its callers and callees', run: () => pick(name) },
  }));
  const sortBy = (column: string): void =>
    setOrder({ column, descending: column === order.column ? !order.descending : column !== table.title });

  return (
    <div className="panel functions">
      <div className="chart-bar">
        {controls}
        {PART_KEYS.map((key) => (
          <span key={key} className="legend-item">
            <i className={`swatch time-${key}`} /> {PARTS[key]}
          </span>
        ))}
        <input
          className="field pushed"
          aria-label="Filter functions"
          placeholder="Filter functions"
          spellCheck={false}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      </div>
      <div className="function-panes">
        <div className="panel-scroll">
          <Table table={table} sorting={{ ...order, sortBy }} />
          {rows.length === 0 && <p className="panel-empty">No function has that in its name</p>}
        </div>
        {shown && <Calls name={shown} pick={pick} />}
      </div>
    </div>
  );
}
