import { NO_STRING } from '../../../model/strings';
import type { QueueLayout } from '../../../model/tables';
import { isWorker } from '../../gc/collection';
import { QueueRow } from '../../gc/queue-row';
import { copyOfHead, type EventHead } from '../../event-head';
import { numbers } from '../../text/numbers';
import { looseRule, skip, type LogState, type Rule } from './log-state';
import { QUEUE_LABEL } from './own-part';

type Column = keyof QueueRow;

const COLUMNS: Readonly<Record<string, Column | undefined>> = {
  thr: 'worker',
  qpush: 'push',
  qpop: 'pop',
  qattempt: 'stealAttempts',
  qsteal: 'steals',
  opush: 'overflowPush',
  omax: 'overflowMax',
  push: 'push',
  pop: 'pop',
  'st-attempt': 'stealAttempts',
  'st-empty': 'stealsEmpty',
  'st-ctdd': 'stealsContended',
  'st-success': 'steals',
  'st-biasdrop': 'biasDrops',
  'ovflw-push': 'overflowPush',
  'ovflw-max': 'overflowMax',
};

const PARTIAL_ARRAY_FIELDS = 5;

interface OpenTable {
  layout: QueueLayout;
  columns: (Column | undefined)[];
  head: EventHead;
  rows: QueueRow[];
}

/** The tables of `gc+task+stats`, in the layout up to JDK 18 and the one from JDK 19. */
export class TaskQueueTables {
  private label = NO_STRING;
  private open: OpenTable | null = null;
  private inPartialArrayTable = false;

  constructor(private readonly log: LogState) {
    log.beforePause.push(() => (log.gcId === this.open?.head.gcId ? this.close() : this.interrupt()));
    log.beforeVm.push(() => (this.open = null));
  }

  rules(): Rule[] {
    return [
      looseRule(String.raw`(?:== )?GC Tasks? Stats(?:, GC +#| (?<label>${QUEUE_LABEL})?[\w ]*)?`, (match) => {
        const label = this.log.strings.idOf(match.text('label'));
        return () => {
          this.interrupt();
          this.log.collection();
          this.label = label;
        };
      }),
      looseRule(' *(?<names>thr +(?<old>q)?push +q?pop(?: +[a-z-]+)+)', (match) => {
        const columns = match
          .text('names')
          .split(/ +/)
          .map((name) => COLUMNS[name]);
        const layout = match.text('old') ? 'old' : 'new';
        return () => this.begin(layout, columns);
      }),
      looseRule(' *(?:thr|thread) +push +steal +chunked +chunks', () => () => {
        this.interrupt();
        this.inPartialArrayTable = true;
      }),
      // The total adds up the maxima too, so sums are taken from the rows.
      looseRule(' *tot(?:al)?(?: +#){4,}', () => () => {
        if (!this.open && !this.inPartialArrayTable) return this.log.decorators !== null;
        this.close();
        return true;
      }),
      looseRule(
        ' *-{3,}(?: +-{10,}){4,}|Partial Array Task Stats:| *-+(?:partial array|masked)-+ +arrays +array| *# overflow refills',
        () => skip,
      ),
    ];
  }

  /** Takes a line of numbers, the first of them in `firstSlot`, if it is a row of the open table. */
  takeRow(firstSlot: number, count: number): boolean {
    if (this.inPartialArrayTable) return count === PARTIAL_ARRAY_FIELDS;
    if (count !== this.open?.columns.length || this.log.gcId !== this.open.head.gcId) return false;

    const row = new QueueRow();
    this.open.columns.forEach((name, index) => {
      if (name) row[name] = numbers[firstSlot + index];
    });
    if (!isWorker(row.worker)) return false;
    // Where two files overlap inside a table, its rows come again.
    const repeated = this.open.head.gcId < 0 ? -1 : this.open.rows.findIndex(({ worker }) => worker === row.worker);
    this.open.rows[repeated < 0 ? this.open.rows.length : repeated] = row;
    this.open.head.line = this.log.line.number;
    return true;
  }

  /** Before its total, a table with a GC id was cut. If the log has gone back to or before it, the whole may yet come. */
  private interrupt(): void {
    if (this.open && this.log.gcId >= 0 && this.log.gcId <= this.open.head.gcId) this.open = null;
    this.close();
  }

  close(): void {
    const table = this.open;
    this.open = null;
    this.inPartialArrayTable = false;
    if (table?.rows.length) this.log.recorder.queueTable(table.head, table.layout, table.rows);
  }

  private begin(layout: QueueLayout, columns: OpenTable['columns']): void {
    this.interrupt();
    const head = this.log.head(0, this.label);
    this.open = { layout, columns, head: copyOfHead(head), rows: [] };
    this.label = NO_STRING;
  }
}
