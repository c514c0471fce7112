import { referenceTypes, type ReferenceType } from '../../../model/tables';
import { numbers } from '../../text/numbers';
import type { Match } from '../../text/sample';
import { rule, type LogState, type Rule } from './log-state';
import { GENERATION } from './pause-names';

const TYPE = '(?<type>Soft|Weak|Final|Phantom)';
const FOUR_COUNTS = ' +Soft: (?<first>#),? Weak: #,? Final: #,? Phantom: #';

function typeOf(match: Match): ReferenceType {
  return match.text('type').toLowerCase() as ReferenceType;
}

/** References discovered, by type. Only JDK 9 and 10 give a wall time for each type. */
export function referenceRules(log: LogState): Rule[] {
  const { recorder, strings } = log;
  const concurrentKind = strings.idOf('Concurrent');
  let headedType: ReferenceType | null = null;
  let times: Partial<Record<ReferenceType, number>> = {};
  let timed = false;
  log.onNewCollection.push(() => {
    if (timed) times = {};
    timed = false;
  });

  function inPause(type: ReferenceType, count: number): void {
    log.collection()?.references.push({ type, count, ms: times[type] ?? NaN, line: log.line.number });
  }

  /** Shenandoah does this work concurrently, except in a pause that it has fallen back to. */
  function inCycle(type: ReferenceType, count: number): void {
    if (log.inAnnouncedPause) inPause(type, count);
    else recorder.references(log.head(0, concurrentKind), { type, count, ms: NaN, line: log.line.number });
  }

  function oneCount(pattern: string, record: typeof inPause): Rule {
    return rule(pattern, (match) => {
      const [type, slot] = [typeOf(match), match.slot('count')];
      return () => record(type, numbers[slot]);
    });
  }

  function fourCounts(title: string, record: typeof inPause): Rule {
    return rule(title + FOUR_COUNTS, (match) => {
      const slot = match.slot('first');
      return () => referenceTypes.forEach((type, index) => record(type, numbers[slot + index]));
    });
  }

  return [
    oneCount(` *${TYPE}Reference Discovered: (?<count>#), .*`, inPause),
    rule(` *${TYPE}Reference(?::|:? (?<ms>#) ?ms)`, (match) => {
      const [type, slot] = [typeOf(match), match.slot('ms')];
      return () => {
        headedType = type;
        if (slot < 0 || !log.collection()) return;
        times[type] = numbers[slot];
        timed = true;
      };
    }),
    rule(' +Discovered: (?<count>#)', (match) => {
      const slot = match.slot('count');
      return () => {
        if (!headedType) return false;
        inPause(headedType, numbers[slot]);
        headedType = null;
        return true;
      };
    }),
    fourCounts('Ref Counts:', inPause),
    fourCounts('(?:Young |Old |Global )?Discovered +references:', inCycle),
    oneCount(`${GENERATION}${TYPE}: # encountered, (?<count>#) discovered, # enqueued`, inCycle),
    oneCount(`${GENERATION}${TYPE} References: +# +(?<count>#) +#`, inCycle),
  ];
}
