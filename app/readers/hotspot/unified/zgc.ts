import { NO_STRING, type StringId } from '../../../model/strings';
import { HeapChange } from '../../gc/collection';
import { numberAt } from '../../text/numbers';
import type { Match } from '../../text/sample';
import { rule, type Action, type LogState, type Rule } from './log-state';
import { GENERATION, REMARKS } from './pause-names';
import { size, sizeReader } from './sizes';

const USAGE = String.raw` ${size('before')}\(#%\)->${size('after')}\(#%\)(?: (?<seconds>#)s)?`;
const CYCLE = `(?<name>(?:Garbage|Major|Minor) Collection)${REMARKS}`;
/** One major and one minor cycle can be under way. */
const OPEN_CYCLES = 2;
/** Every page is a multiple of this. */
const GRANULE_BYTES = 2 * 2 ** 20;

/** ZGC names its cause and its heap by cycle, not by pause. */
export class ZgcCycles {
  private causes: { gcId: number; cause: StringId }[] = [];
  private readonly heap = new HeapChange();
  private allocatedDuring = NaN;
  private reclaimed = NaN;
  /** With lines by generation, the overlapping major and minor cycles would tell the same twice. */
  private logsGenerations = false;

  constructor(private readonly log: LogState) {
    log.beforeVm.push(() => {
      this.heap.clear();
      this.allocatedDuring = this.reclaimed = NaN;
      this.logsGenerations = false;
    });
  }

  causeOf(gcId: number): StringId {
    return this.causes.find((cycle) => cycle.gcId === gcId)?.cause ?? NO_STRING;
  }

  rules(): Rule[] {
    const lastColumn = (label: string): string => String.raw`${GENERATION} *${label}: .* ${size('last')} \(#%\)`;
    return [
      rule(`${CYCLE}${USAGE}`, (match) => this.planEnd(match, true)),
      rule(`[Yy]: (?<name>Young Generation)(?: \\([A-Za-z ]+\\))*${USAGE}`, (match) => this.planEnd(match, false)),
      rule(CYCLE, (match) => this.planStart(match)),
      rule(lastColumn('Capacity'), (match) => {
        const read = sizeReader(match, 'last');
        return () => void (this.heap.capacity = read());
      }),
      // The columns are mark start, mark end, relocate start and relocate end; early JDKs add a high and a low.
      rule(
        String.raw`(?:(?:[Yy]:)? *Allocated| *(?<reclaimed>Reclaimed)): +-(?: +(?:-|#[BKMGT] \(#%\))){2} +${size('last')} \(#%\).*`,
        (match) => {
          const read = sizeReader(match, 'last');
          return match.text('reclaimed')
            ? () => void (this.reclaimed = read())
            : () => void (this.allocatedDuring = read());
        },
      ),
      rule(String.raw`[Yy]: Eden +${size('live')} \(#%\) +${size('garbage')} \(#%\).*`, (match) => {
        const [live, garbage] = ['live', 'garbage'].map((group) => sizeReader(match, group));
        // Both parts are rounded down.
        return () =>
          void (this.heap.eden =
            (this.heap.eden || 0) + Math.ceil((live() + garbage()) / GRANULE_BYTES) * GRANULE_BYTES);
      }),
      rule(`${GENERATION}Metaspace: ${size('used')} used, .*`, (match) => {
        const read = sizeReader(match, 'used');
        return () => void (this.heap.metaspace = read());
      }),
    ];
  }

  private planStart(match: Match): Action {
    const { log } = this;
    const cause = log.strings.idOf(match.text('remarks').slice(2, -1));
    const isMinor = match.text('name') === 'Minor Collection';
    return () => {
      log.collectorIs('ZGC');
      const cycle = { gcId: log.gcId, cause };
      this.causes = isMinor ? [...this.causes.slice(0, OPEN_CYCLES - 1), cycle] : [cycle];
    };
  }

  private planEnd(match: Match, isCycle: boolean): Action {
    const { log, heap } = this;
    const kind = log.strings.idOf(match.text('name'));
    const [before, after] = ['before', 'after'].map((group) => sizeReader(match, group));
    const secondsSlot = match.slot('seconds');
    return () => {
      log.collectorIs('ZGC');
      const ms = numberAt(secondsSlot) * 1000;
      const head = log.head(ms || 0, kind);
      if (isCycle && ms >= 0) log.recorder.concurrent(head);
      this.logsGenerations ||= !isCycle;
      if (isCycle && this.logsGenerations) return;
      heap.before = before();
      heap.after = after();
      // Without generations, early JDKs count the pages that objects were moved to as allocated, but never as reclaimed.
      const allocated =
        this.reclaimed >= 0 ? Math.max(0, heap.after - heap.before + this.reclaimed) : this.allocatedDuring;
      log.recorder.heap(head, heap, allocated);
      this.allocatedDuring = this.reclaimed = NaN;
      if (heap.eden > 0) heap.eden = 0;
    };
  }
}
