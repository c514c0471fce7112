import { NO_STRING } from '../../model/strings';
import type { ReaderContext } from '../reader';
import { REPLAYED, Timeline } from '../timeline';
import type { Dump, DumpedThread } from './dump';
import { siteOf } from './locking';
import { waitsOf } from './wait-graph';

export const FORMAT_NAME = 'thread-dump';

/** Writes dumps to the tables. The latest can be written again, as more of it arrives. */
export class Publisher {
  private readonly timeline: Timeline;
  private latest: { dump: Dump; row: number; lastLine: number } | null = null;

  constructor(private readonly context: ReaderContext) {
    this.timeline = new Timeline(FORMAT_NAME, context.source);
  }

  beginFile(): void {
    this.timeline.beginFile();
  }

  write(dump: Dump, threads: readonly DumpedThread[] = dump.threads): void {
    if (threads.length === 0) return;
    if (this.latest?.dump !== dump) this.latest = { dump, row: this.addRow(dump), lastLine: 0 };
    const { row, lastLine } = this.latest;
    if (row === REPLAYED || lastLine === dump.lastLine) return;
    this.latest.lastLine = dump.lastLine;

    const { strings } = this.context;
    const { threadDumps, blockedThreads } = this.timeline.tables;
    const waits = waitsOf(threads);
    const waiting = new Set(waits.map(({ thread }) => thread));
    const waitingNames = new Set([...waiting].map(nameOf));
    // Rows link threads by name, and an owner that is running must not pass for its blocked namesake.
    const ownerNameOf = (owner: DumpedThread): string =>
      nameOf(owner) + (!waiting.has(owner) && waitingNames.has(nameOf(owner)) ? ' (namesake)' : '');
    threadDumps.columns.line[row] = dump.lastLine;
    threadDumps.columns.threads[row] = threads.length;
    threadDumps.columns.detailCount[row] = waits.length;
    blockedThreads.truncate(threadDumps.columns.firstDetail[row]);
    for (const { thread, lock, owner, deadlock } of waits) {
      const detail = blockedThreads.add();
      const { columns } = blockedThreads;
      columns.lock[detail] = strings.idOf(lock.className);
      columns.site[detail] = strings.idOf(siteOf(thread.frames));
      columns.stack[detail] = strings.idOf(thread.frames.join('\n'));
      columns.thread[detail] = strings.idOf(nameOf(thread));
      columns.owner[detail] = owner ? strings.idOf(ownerNameOf(owner)) : NO_STRING;
      columns.deadlock[detail] = deadlock;
      columns.line[detail] = thread.line;
    }
  }

  private addRow({ stamp, firstLine, identity }: Dump): number {
    const head = { stamp, duration: 0, kind: NO_STRING, gcId: -1, line: firstLine, detail: identity };
    const row = this.timeline.add('threadDumps', head);
    if (row === REPLAYED) return row;
    const { threadDumps, blockedThreads } = this.timeline.tables;
    threadDumps.columns.firstLine[row] = firstLine;
    threadDumps.columns.firstDetail[row] = blockedThreads.length;
    return row;
  }
}

/** An empty name would read as no owner. */
function nameOf({ name }: DumpedThread): string {
  return name || '(unnamed)';
}
