import { numbers } from '../../text/numbers';
import type { Match } from '../../text/sample';
import type { EventHead } from '../../event-head';
import { looseRule, rule, skip, type Action, type LogState, type Rule } from './log-state';
import { collectorOf, GENERATION, nameOf, REMARKS, WORKER_REMARK } from './pause-names';
import { HEAP_CHANGE, heapChangeReader } from './sizes';
import type { ZgcCycles } from './zgc';

const PAUSE = `${GENERATION}Pause (?<name>[A-Z][A-Za-z]*(?: [A-Za-z]+)*)${REMARKS}`;
/** Kinds that a GC id has once, first. Under id 0 they are a VM's first pause. */
const OPENING_KIND = /^(?:Young|Full|Init Mark|Mark Start)/;
const MOST_ZGC_OVERTAKES = 8;

/** Stop-the-world pauses, and the lines that only qualify one. */
export function pauseRules(log: LogState, zgc: ZgcCycles): Rule[] {
  const { recorder, strings } = log;
  /** The id of the last pause if it was a full GC, and of the pause before it. */
  let lastFullId = NaN;
  let earlierId = NaN;
  let lastId = NaN;
  let trouble = '';

  function planPause(match: Match): Action | null {
    const remarks = match.text('remarks');
    if (WORKER_REMARK.test(remarks)) return skip;
    const name = nameOf(match.text('name'), match.text('generation'), remarks);
    const kind = strings.idOf(name.kind);
    const cause = strings.idOf(name.cause);
    const collector = collectorOf(name);
    const [isYoung, isFull, opens] = [name.kind === 'Young', name.kind === 'Full', OPENING_KIND.test(name.kind)];
    const durationSlot = match.slot('ms');
    const readHeap = heapChangeReader(match);

    return () => {
      log.completePause(readHeap);
      const head = log.head(numbers[durationSlot], kind);
      // Serial and CMS log a full GC inside the young one that failed, under the next id.
      const enclosesFull = isYoung && lastFullId === log.gcId + 1 && earlierId !== log.gcId;
      earlierId = lastId;
      lastId = log.gcId;
      lastFullId = isFull ? log.gcId : NaN;
      const withTrouble = trouble && [name.cause, trouble].filter(Boolean).join(', ');
      trouble = '';
      if (enclosesFull) return recorder.widenLastPause(head);

      if (opens) checkIds(collector, head);
      if (collector) log.collectorIs(collector);
      if (withTrouble) recorder.pause(head, strings.idOf(withTrouble));
      else recorder.pause(head, collector === 'ZGC' ? zgc.causeOf(log.gcId) : cause);
    };
  }

  /** Without its banner, a restart shows in ids that begin again. */
  function checkIds(collector: string, { stamp, gcId }: EventHead): void {
    const { columns, length } = recorder.timeline.tables.pauses;
    const lastPauseId = columns.gcId[length - 1];
    if (!(lastPauseId > gcId)) return;
    if (gcId === 0) recorder.timeline.beginVm(stamp);
    // ZGC numbers a major cycle before the few minor ones that get ahead of it.
    else if (collector !== 'ZGC' || lastPauseId - gcId > MOST_ZGC_OVERTAKES) recorder.timeline.noteFallingIds();
  }

  return [
    rule(`${PAUSE}${HEAP_CHANGE} (?<ms>#) ?ms`, planPause),
    rule(PAUSE, (match) => {
      // ZGC's details belong to its cycle, and two cycles can be under way.
      const { kind } = nameOf(match.text('name'), '', '');
      return collectorOf({ kind, cause: '' }) === 'ZGC' || WORKER_REMARK.test(match.text('remarks'))
        ? skip
        : () => log.announcePause();
    }),
    // A pause line that was cut or damaged. Skipping it would lose a pause in silence.
    rule(String.raw`${GENERATION}Pause [A-Z][^:=]*(?:#[BKMG]\b|\([^)]*$)[^:=]*`, () => () => false),
    looseRule('(?<what>To-space exhausted|Promotion failed|Concurrent Mode Failure)', (match) => {
      const what = match.text('what');
      return () => {
        if (log.isInGcLog || log.gcId >= 0) trouble = what;
        return trouble === what;
      };
    }),
    rule('User=(?<user>#)s Sys=#s Real=#s', (match) => {
      const slot = match.slot('user');
      return () => recorder.cpuTimes(numbers[slot] * 1000, numbers[slot + 1] * 1000, numbers[slot + 2] * 1000);
    }),
    rule(`${GENERATION}Using (?<workers>#)(?: of #)? [Ww]orkers(?: of #)?(?: for [\\w ().-]+)?`, (match) => {
      const slot = match.slot('workers');
      return () => {
        const collection = log.collection();
        if (collection) collection.workers = numbers[slot];
      };
    }),
    looseRule(' *(?<count>#) messages dropped due to async logging', (match) => {
      const slot = match.slot('count');
      const reason = strings.idOf('messages dropped by asynchronous logging');
      return () => recorder.gap(log.head(0, reason), numbers[slot]);
    }),
  ];
}
