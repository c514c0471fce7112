import type { StringPool } from '../../model/strings';
import { inBlocks, Table } from '../../model/table';
import { referenceTypes } from '../../model/tables';
import type { Batch } from './batch';
import { numberIn } from './event-list';
import { NO_DETAIL, type GcEvents } from './gc-events';
import type { Layout } from './layout';
import { MAX_FIELDS } from './scan-plan';
import { WORKER_PHASES } from './used-events';
import { asText, type Value } from './value';

/** Later batches may be longer, and growing costs more than room does. */
const ROOM = 2;

/** What a row of `GcDetails` is. The comments give its `label`, and then its numbers. */
export const Detail = {
  /** The event is a `Part`, or names one. */
  none: 0,
  /** The index in `WORKER_PHASES`. The worker. */
  worker: 1,
  /** The index in `referenceTypes`, or -1. The count. */
  references: 2,
  /** No label. User, system and real nanoseconds. */
  cpuTimes: 3,
  /** A `When`. Used and committed bytes. */
  heap: 4,
  /** A `When`. The bytes in eden and among the survivors. */
  young: 5,
  /** A `When`. Used bytes. */
  metaspace: 6,
  /** The name, as a string id. Each level deeper is one more than this. */
  phase: 7,
} as const;

/** As in `WHENS`. */
export const When = { before: 0, after: 1 } as const;

const DETAILS = new Map<string, number>([
  ['GCPhaseParallel', Detail.worker],
  ['GCReferenceStatistics', Detail.references],
  ['GCCPUTime', Detail.cpuTimes],
  ['GCHeapSummary', Detail.heap],
  ['G1HeapSummary', Detail.young],
  ['PSHeapSummary', Detail.young],
  ['MetaspaceSummary', Detail.metaspace],
  ...[0, 1, 2, 3].map((depth) => [`GCPhasePauseLevel${depth + 1}`, Detail.phase + depth] as const),
]);

const WHENS = ['Before GC', 'After GC'];
const REFERENCE_TEXTS = referenceTypes.map((type) => `${type[0].toUpperCase()}${type.slice(1)} reference`);

const schema = {
  kind: 'u8',
  label: 'i32',
  first: 'f64OrZero',
  second: 'f64OrZero',
  third: 'f64OrZero',
  end: 'f64OrZero',
  duration: 'f64OrZero',
  line: 'u32',
  /** The collection's next row, or `NO_DETAIL`. */
  next: 'i32',
} as const;

export type DetailColumns = Table<typeof schema>['columns'];

/** The small events of the open collections, chained by collection. A service has millions, so they are no objects. */
export class GcDetails {
  private readonly table = new Table(schema);

  constructor(private readonly strings: StringPool) {}

  /** Valid until rows are added. */
  get columns(): DetailColumns {
    return this.table.columns;
  }

  /** Adds a row for each of the ranks, and returns the first. They are in no chain yet. */
  addRows(batch: Batch, ranks: Int32Array): number {
    const first = this.table.addMany(ranks.length, ['label'], ROOM * (this.table.length + ranks.length));
    const kinds = batch.byLayout(({ name }) => DETAILS.get(name) ?? Detail.none);
    const labels = batch.byCode('collection', (value, layout) => this.labelOf(value, layout));
    inBlocks({ from: 0, to: ranks.length }, (from, to) =>
      writeRows(this.columns, first + from, ranks.subarray(from, to), batch, kinds, labels),
    );
    return first;
  }

  /** Forgets the rows of all other collections. */
  keepOnly(open: Iterable<GcEvents>): void {
    const { next } = this.columns;
    const kept: number[] = [];
    const chains: number[] = [];
    for (const gc of open) {
      if (gc.firstDetail === NO_DETAIL) continue;
      const first = kept.length;
      for (let row = gc.firstDetail; row !== NO_DETAIL; row = next[row]) chains.push(kept.push(row));
      gc.firstDetail = first;
      gc.lastDetail = kept.length - 1;
      chains[gc.lastDetail] = NO_DETAIL;
    }
    for (const cells of Object.values(this.columns)) cells.set(kept.map((row) => cells[row]));
    next.set(chains);
    this.table.truncate(kept.length);
  }

  private labelOf(value: Value, { name }: Layout): number {
    const [text, kind] = [asText(value), DETAILS.get(name) ?? Detail.none];
    if (kind >= Detail.phase) return this.strings.idOf(text.trim());
    return (kind === Detail.worker ? WORKER_PHASES : kind === Detail.references ? REFERENCE_TEXTS : WHENS).indexOf(
      text,
    );
  }
}

function writeRows(
  columns: DetailColumns,
  row: number,
  ranks: Int32Array,
  { order, firstLine, events }: Batch,
  kinds: Uint8Array,
  labels: Int32Array,
): void {
  const { kind: rowKinds, label, first, second, third, end, duration, line } = columns;
  const { ends, durations, cells, layouts, largeNumbers } = events;
  for (let at = 0; at < ranks.length; at++, row++) {
    const index = order[ranks[at]];
    const kind = kinds[layouts[index]];
    // After the GC id most events have their label, and then their numbers.
    const base = index * MAX_FIELDS;
    const numbers = base + (kind === Detail.worker || kind === Detail.cpuTimes ? 1 : 2);
    const code = cells[base + (kind === Detail.worker ? 2 : 1)];
    rowKinds[row] = kind;
    label[row] = labels[kind === Detail.cpuTimes ? 0 : code];
    first[row] = numberIn(cells[numbers], largeNumbers);
    second[row] = numberIn(cells[numbers + 1], largeNumbers);
    third[row] = numberIn(cells[base + 3], largeNumbers);
    end[row] = ends[index];
    duration[row] = durations[index];
    line[row] = firstLine + ranks[at];
  }
}
