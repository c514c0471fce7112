import { emptyStamp } from '../../model/time';
import { textOf, type Line, type ReaderContext, type TextReader, type Verdict } from '../reader';
import { DeadlockReport } from './deadlock-report';
import { Dump, DumpedThread } from './dump';
import { Publisher } from './publisher';
import { readStackLine } from './stack-lines';

/** Syslog writes a tab as #011. */
const INDENT = /^(?:\s|#011)+/;
const BANNER = /^Full thread dump (?:OpenJDK|Java HotSpot|.* VM \()/;
const HEADING =
  /^"(?<name>.*)" (?:#\d+ )?(?:\[\d+\] )?(?:daemon )?(?:[a-z_]+=\S+ +)*?tid=(?<address>0x[\da-f]+) (?:nid=| *\[0x)/;
const STATE = /^java\.lang\.Thread\.State: ([A-Z_]+)/;
const THREAD_LIST =
  /^(?:Threads class SMR info:|(?:_java_thread_list|_to_delete_list|next-> )\S*0x.*|(?:0x[\da-f]+,? ?)+|\})$/;
const END_OF_THREADS = /^JNI global ref(?:erence)?s: \d+/;
const END_OF_REPORTS = /^Found (?:a total of )?\d+ deadlocks?\.$/;
const HEAP_SUMMARY = /^(?:Heap$|[\w -]+ (?:total|used|space|size) .*\d[KM]\b)/;
/** jcmd starts its answer with the process id. */
const PROCESS_ID = /^\d{1,7}:$/;
/** Under `kill -3` the VM prints a line in pieces, so the service's output can follow the part that is ours. */
const OUR_PART = new RegExp(
  [
    String.raw`".*" .*?tid=0x[\da-f]+ +(?:nid=(?:0x[\da-f]+|\d+|) ?)?(?:runnable|sleeping|in Object\.wait\(\)|waiting (?:on condition|for monitor entry))?(?: *\[0x[\da-f]*\]?)?`,
    String.raw`java\.lang\.Thread\.State: [A-Z_]+(?: \([a-z ]+\))?`,
    String.raw`- [a-z ()-]*<[^>]+>(?: \(a [^\s)]+(?: for [^\s)]+)?\))?`,
    String.raw`- waiting on the Class initialization monitor for \S|Compiling: +\S`,
    String.raw`[\w -]+? (?:total|used|space|size) +\d+[KM]`,
    String.raw`JNI global ref(?:erence)?s: \d+(?:, weak refs: \d+)?`,
    String.raw`\S+=0x[\da-f]+, length=\d+, elements=\{`,
    String.raw`Full thread dump .*\):`,
  ]
    .map((pattern) => String.raw`^(?:\s|#011)*${pattern}`)
    .join('|'),
);
/** How many lines a dump's date may lie before it, and its heap summary after it. */
const NEARBY = 3;

/** The text of jstack, `jcmd Thread.print` and `kill -3`, whole or in part. */
export class TextDumpReader implements TextReader {
  private readonly publisher: Publisher;
  private dump: Dump | null = null;
  private section: 'threads' | 'reports' | 'over' = 'over';
  private thread: DumpedThread | null = null;
  private reports: DeadlockReport[] = [];
  private readonly addresses = new Set<string>();

  constructor(context: ReaderContext) {
    this.publisher = new Publisher(context);
  }

  read(line: Line): Verdict {
    const text = textOf(line).replace(INDENT, '');
    if (!this.readOpening(text, line) && !this.readInside(text, line.number))
      return PROCESS_ID.test(text) ? 'private' : 'unread';
    if (this.dump) this.dump.lastLine = line.number;
    return 'known';
  }

  shareable(line: Line): string {
    const text = textOf(line);
    return OUR_PART.exec(text)?.[0] ?? text;
  }

  beginFile(): void {
    this.settle();
    this.publisher.beginFile();
  }

  settle(): void {
    if (!this.dump) return;
    const threads = [...this.dump.threads];
    for (const report of this.reports) report.mergeInto(threads);
    this.publisher.write(this.dump, threads);
  }

  /** The lines with which a dump, or an excerpt of one, can begin. */
  private readOpening(text: string, line: Line): boolean {
    if (text.startsWith('"')) return this.readHeading(text, line);
    if (!text.startsWith('F')) return false;
    if (BANNER.test(text)) this.open(line);
    else if (text === 'Found one Java-level deadlock:') {
      if (this.section === 'over') this.open(line);
      this.section = 'reports';
      this.reports.push(new DeadlockReport());
    } else return false;
    return true;
  }

  private readHeading(text: string, line: Line): boolean {
    const heading = HEADING.exec(text)?.groups;
    if (!heading) return false;
    const continued = this.section === 'threads' && !this.addresses.has(heading.address) ? this.dump : null;
    const dump = continued ?? this.open(line);
    if (dump.threads.length === 0) dump.identity = Number(heading.address);
    this.addresses.add(heading.address);
    dump.threads.push((this.thread = new DumpedThread(heading.name, line.number)));
    return true;
  }

  private open({ number, lastStamp }: Line): Dump {
    this.settle();
    const isUnused = lastStamp && lastStamp.line > (this.dump?.firstLine ?? 0);
    const date = isUnused && number - lastStamp.line <= NEARBY ? lastStamp : null;
    this.dump = new Dump(date?.stamp ?? emptyStamp(), date?.line ?? number);
    this.section = 'threads';
    this.thread = null;
    this.reports = [];
    this.addresses.clear();
    return this.dump;
  }

  private readInside(text: string, number: number): boolean {
    const { dump } = this;
    if (!dump) return false;
    const gap = number - dump.lastLine;
    if (this.section === 'threads') return this.readAmongThreads(dump, text, number);
    if (this.section === 'reports' && this.readReport(text, number, gap)) return true;
    // Under `kill -3`. A GC log's reader would take these lines for a log of its own.
    return gap <= NEARBY && HEAP_SUMMARY.test(text);
  }

  private readAmongThreads(dump: Dump, text: string, number: number): boolean {
    const state = STATE.exec(text)?.[1];
    if (state) {
      // The heading was lost or broken. What follows must not be laid to the thread before.
      if (this.thread?.state !== '') dump.threads.push((this.thread = new DumpedThread('', number)));
      this.thread.state = state;
      return true;
    }
    if (END_OF_THREADS.test(text)) {
      this.section = 'reports';
      return true;
    }
    return this.thread ? readStackLine(this.thread, text, number - dump.lastLine) : THREAD_LIST.test(text);
  }

  private readReport(text: string, number: number, gap: number): boolean {
    const report = this.reports.at(-1);
    if (!report) return false;
    if (END_OF_REPORTS.test(text)) {
      this.section = 'over';
      return true;
    }
    return report.read(text, number) || (report.repeated !== null && readStackLine(report.repeated, text, gap));
  }
}
