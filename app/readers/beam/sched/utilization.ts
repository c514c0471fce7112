import { textOf, type Line, type ReaderContext, type TextFormat, type TextReader, type Verdict } from '../../reader';
import { matchesOf } from '../../text/matches';
import { positionOfStampLine } from '../stamps';
import { SampleWriter } from './samples';

const FORMAT_NAME = 'scheduler-utilization';
/** The percentage is a string, a charlist in Elixir, and a list of codes under `~w`. */
const PERCENT = String.raw`(?:(?:~c)?["'][\d.]+%["']|\[[\d,]+\])`;
const ITEM = String.raw`\{:?(total|weighted|normal|cpu|io),\s*(?:(\d+),\s*)?(\d+\.\d+(?:e-?\d+)?),\s*${PERCENT}\}`;
const ITEMS = new RegExp(ITEM, 'g');
const LINE = new RegExp(String.raw`^\s*\[?(?:${ITEM},?\s*)+(?:\]\.?)?$`);
const TYPES: Partial<Record<string, string>> = { normal: 'normal', cpu: 'dirty cpu', io: 'dirty io' };
const BLIND_SPOT =
  'scheduler:utilization has no run-queue lengths. It counts a scheduler as busy while it waits for a lock.';

/** The list that `scheduler:utilization` returns. Its `total` and `weighted` mix in dirty schedulers, and are not used. */
class UtilizationReader implements TextReader {
  private readonly samples: SampleWriter;
  private lastId = Infinity;
  /** The list numbers all schedulers in one sequence, and everything else numbers each type from 1. */
  private readonly firstIds = new Map<string, number>();

  constructor(context: ReaderContext) {
    this.samples = new SampleWriter(FORMAT_NAME, context, BLIND_SPOT);
  }

  beginFile(): void {
    this.samples.beginFile();
  }

  read(line: Line): Verdict {
    const text = textOf(line);
    if (!LINE.test(text)) return text === ']' && this.firstIds.size > 0 ? 'known' : 'unread';
    for (const { 1: kind, 2: id, 3: share } of matchesOf(ITEMS, text)) {
      const type = TYPES[kind];
      if (type && id) this.addScheduler(type, Number(id), Number(share), line);
    }
    return 'known';
  }

  private addScheduler(type: string, id: number, utilisation: number, line: Line): void {
    if (id <= this.lastId) {
      this.samples.beginSample(line, 0);
      this.firstIds.clear();
    }
    this.lastId = id;
    const firstId = this.firstIds.get(type) ?? (type === 'normal' ? 1 : id);
    this.firstIds.set(type, firstId);
    this.samples.addThread(type, id - firstId + 1, { utilisation }, line);
  }
}

export const schedulerUtilization: TextFormat = {
  name: FORMAT_NAME,
  description: 'the results of scheduler:utilization',
  createReader: (context) => new UtilizationReader(context),
  positionOf: positionOfStampLine,
};
