import { textOf, type Line, type ReaderContext, type TextFormat, type TextReader, type Verdict } from '../../reader';
import { positionOfStampLine } from '../stamps';
import { SampleWriter, type Shares } from './samples';

const FORMAT_NAME = 'msacc';
const OVERVIEW =
  /^\s*(?:Average thread real-time\s*:\s*(\d+)|(?:Accumulated system|Average scheduler) run-time\s*:\s*\d+) us$/;
const HEADER = /^\s*Thread\s(?=.*emulator)([a-z_\s]+)$/;
const STATE = /alloc|aux|bif|busy_wait|check_io|emulator|ets|gc_full|gc|nif|other|port|send|sleep|timers/g;
const SECTION = /^\s*Stats per (?:thread|type):$/;
/** An id over 99 prints as stars. With `system => true`, each share is followed by another in brackets. */
const ROW = /^\s*([a-z_]+)(?:\(\s*(\d+|\*\*)\))?((?:\s*\d+\.\d\d%(?:\([ \d.*]+%\))?)+)$/;
const SHARE = /(?<!\d)\d+\.\d\d(?=%)/g;

/** By the start of their names, which msacc cuts. */
const THREAD_TYPES = [
  ['scheduler', 'normal'],
  ['dirty_cpu', 'dirty cpu'],
  ['dirty_io', 'dirty io'],
  ['aux', 'aux'],
  ['poll', 'poll'],
  ['async', 'async'],
] as const;

/** A VM built with extra microstates splits the usual ones. What is not named here counts as `other`. */
const MICROSTATES: Partial<Record<string, keyof Shares>> = {
  aux: 'aux',
  check_io: 'checkIo',
  emulator: 'emulator',
  bif: 'emulator',
  ets: 'emulator',
  nif: 'emulator',
  send: 'emulator',
  gc: 'gc',
  gc_full: 'gc',
  port: 'port',
  sleep: 'sleep',
};

const BLIND_SPOT =
  'msacc has no run-queue lengths. It counts a scheduler as busy while it waits for a lock, and while it spins for work.';
const NO_SLEEP = 'has an msacc table without the sleep column, so its shares are not of the time. Use msacc:print()';

class MsaccReader implements TextReader {
  private readonly samples: SampleWriter;
  private states: string[] = [];
  private durationMs = 0;
  private hasThreads = false;
  private lastWorker = 0;

  constructor(private readonly context: ReaderContext) {
    this.samples = new SampleWriter(FORMAT_NAME, context, BLIND_SPOT);
  }

  beginFile(): void {
    this.samples.beginFile();
  }

  read(line: Line): Verdict {
    const text = textOf(line);
    if (this.states.length > 0 && (this.readRow(text, line) || SECTION.test(text))) return 'known';
    const overview = OVERVIEW.exec(text);
    if (overview?.[1]) this.durationMs = Number(overview[1]) / 1000;
    if (overview) return 'known';

    const header = HEADER.exec(text);
    if (!header || header[1].replace(STATE, '').trim() !== '') return 'unread';
    this.states = header[1].match(STATE) ?? [];
    if (!this.states.includes('sleep')) this.context.source.problems.add(NO_SLEEP);
    this.samples.beginSample(line, this.durationMs);
    this.durationMs = 0;
    this.hasThreads = false;
    return 'known';
  }

  private readRow(text: string, line: Line): boolean {
    const row = ROW.exec(text);
    if (!row) return false;
    const { 1: name, 2: id, 3: cells } = row;
    const type = THREAD_TYPES.find(({ 0: start }) => name.startsWith(start))?.[1];
    const percents = cells.match(SHARE) ?? [];
    if (!type || percents.length !== this.states.length) return false;
    // The averages by type are used only where no thread is listed.
    if (!this.states.includes('sleep') || (!id && this.hasThreads)) return true;

    const shares: Shares = {};
    let idle = 0;
    this.states.forEach((state, index) => {
      const share = Number(percents[index]) / 100;
      const column = MICROSTATES[state] ?? 'other';
      shares[column] = (shares[column] ?? 0) + share;
      if (state === 'sleep' || state === 'busy_wait') idle += share;
    });
    shares.utilisation = Math.max(0, 1 - idle);
    this.hasThreads ||= Boolean(id);
    this.lastWorker = id === '**' ? this.lastWorker + 1 : Number(id ?? 0);
    this.samples.addThread(type, this.lastWorker, shares, line);
    return true;
  }
}

export const msacc: TextFormat = {
  name: FORMAT_NAME,
  description: 'the tables of msacc:print',
  createReader: (context) => new MsaccReader(context),
  positionOf: positionOfStampLine,
};
