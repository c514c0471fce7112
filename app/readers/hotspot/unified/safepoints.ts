import { NO_STRING, type StringId } from '../../../model/strings';
import { numbers } from '../../text/numbers';
import { looseRule, type LogState, type Rule } from './log-state';
import { OPERATION } from './own-part';
import { GENERATION } from './pause-names';

const NS_PER_MS = 1e6;

/** Stops of the whole VM for any reason, and stalls of single threads. */
export function safepointRules(log: LogState): Rule[] {
  const { recorder, strings } = log;
  let entered: StringId | null = null;
  return [
    // The fields between these two differ from one JDK to the next.
    looseRule(
      String.raw`Safepoint "(?<operation>\w+)",.* Reaching safepoint: (?<reach>#) ns,.* Total: (?<total>#) ns(?:, [\w :,]+)?`,
      (match) => {
        const [kind, reach, total] = [strings.idOf(match.text('operation')), match.slot('reach'), match.slot('total')];
        return () => recorder.safepoint(log.head(numbers[total] / NS_PER_MS, kind), numbers[reach] / NS_PER_MS);
      },
    ),
    looseRule(String.raw`Entering safepoint region:(?: (?<operation>${OPERATION})?\w*)?`, (match) => {
      const kind = strings.idOf(match.text('operation'));
      return () => void (entered = kind);
    }),
    looseRule(
      'Total time for which application threads were stopped: (?<total>#) seconds, Stopping threads took: # seconds',
      (match) => {
        const slot = match.slot('total');
        return () => {
          // JDK 8 prints the same words, with no decorators and no operation before them.
          if (!log.decorators && entered === null) return false;
          recorder.safepoint(log.head(numbers[slot] * 1000, entered ?? NO_STRING), numbers[slot + 1] * 1000);
          entered = null;
          return true;
        };
      },
    ),
    looseRule(
      String.raw`${GENERATION}(?<kind>(?:Allocation|Relocation|GC Locker) Stall) \((?<thread>.*)\) (?<ms>#) ?ms`,
      (match) => {
        const [kind, thread, slot] = [
          strings.idOf(match.text('kind')),
          strings.idOf(match.text('thread')),
          match.slot('ms'),
        ];
        return () => recorder.threadPause(log.head(numbers[slot], kind), thread);
      },
    ),
  ];
}
