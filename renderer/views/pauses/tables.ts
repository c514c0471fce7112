import type { NamedDurations, PauseFigures, ReferenceRow } from '../../../app/api';
import { formatByteRate, formatBytes, formatCompact, formatCount, formatDuration } from '../../../app/format';
import { pickLongest } from '../../actions/events';
import { factTable, tabulate, type Column, type TableData, type TableRow } from '../../ui/table-data';
import { REFERENCE_NAMES, shortKind } from '../../../app/chart/pause-names';

const DURATION_COLUMNS: Column<NamedDurations>[] = [
  ['Count', (row) => row.count, formatCount],
  ['Total', (row) => row.totalMs, formatDuration],
  ['Max', (row) => row.maxMs, formatDuration],
];

export function pauseTables(pauses: PauseFigures): TableData[] {
  const stallsOf = (title: string): TableData =>
    durationTable(title, pauses.threadPauses, ({ name }) => ({
      open: { hint: 'Click to open the longest', run: () => pickLongest(name, { table: 'threadPauses' }) },
    }));
  if (pauses.scope === 'process') return [durationTable('By process', pauses.pausedThreads), stallsOf('By kind')];

  const { safepoints, gross, heap, cpu } = pauses;
  return [
    durationTable('By VM', pauses.vms),
    durationTable('By kind', pauses.kinds, ({ name }) => ({
      name: shortKind(name),
      open: { hint: 'Click to open the longest', run: () => pickLongest(name) },
    })),
    durationTable('By cause', pauses.causes),
    durationTable('By phase', pauses.phases),
    durationTable('Concurrent phases', pauses.concurrent),
    {
      ...durationTable('Safepoints', safepoints?.operations ?? []),
      footnote: `Every stop of the VM, GC pauses included.${reachNote(safepoints)}`,
    },
    referenceTable(pauses.references),
    {
      ...stallsOf('Thread stalls'),
      footnote: 'Each stopped one thread, so none counts as stopped time.',
    },
    durationTable('Stalled threads', pauses.pausedThreads),
    factTable('Gross and net', [
      ['Gross: with stopping the threads', gross?.grossMs ?? null, formatDuration],
      ['Net: the collector’s own work', gross?.netMs ?? null, formatDuration],
      ['Pauses that report both', gross?.count ?? null, formatCount],
    ]),
    factTable('Heap', [
      ['Most used', heap?.maxUsedBytes ?? null, formatBytes],
      ['Most left after a collection', heap?.maxAfterBytes ?? null, formatBytes],
      ['Largest capacity', heap?.maxCapacityBytes ?? null, formatBytes],
      ['Most metaspace', heap?.maxMetaspaceBytes ?? null, formatBytes],
      [
        heap?.allocatedInWholePages ? 'Allocation in whole pages' : 'Allocation',
        heap?.allocatedBytesPerSecond ?? null,
        formatByteRate,
      ],
      ['Promotion', heap?.promotedBytesPerSecond ?? null, formatByteRate],
    ]),
    factTable('CPU in pauses', [
      ['User', cpu?.userMs ?? null, formatDuration],
      ['System', cpu?.sysMs ?? null, formatDuration],
      ['Real', cpu?.realMs ?? null, formatDuration],
    ]),
  ];
}

export function durationTable(
  title: string,
  rows: NamedDurations[],
  describe?: (row: NamedDurations) => Partial<TableRow>,
): TableData {
  return tabulate(title, rows, DURATION_COLUMNS, (row) => ({
    name: row.name,
    weight: row.totalMs,
    ...describe?.(row),
  }));
}

function reachNote(safepoints: PauseFigures['safepoints']): string {
  if (!safepoints || safepoints.reachMs === null) return '';
  return ` Reaching them took ${formatDuration(safepoints.reachMs)} in all, at most ${formatDuration(safepoints.maxReachMs)}.`;
}

export function referenceTable(rows: (Omit<ReferenceRow, 'pauseKind'> & { pauseKind?: string })[]): TableData {
  return tabulate(
    'References',
    rows,
    [
      ['Count', (row) => row.count, formatCompact],
      ['Time', (row) => row.ms, formatDuration],
      ['Per s', (row) => row.perSecond, formatCompact],
    ],
    ({ type, pauseKind, ms }) => ({
      name: REFERENCE_NAMES[type],
      detail: pauseKind && shortKind(pauseKind),
      weight: ms,
    }),
  );
}
