import { HeapChange } from '../../gc/collection';
import { numbers } from '../../text/numbers';
import { rule, skip, type LogState, type Rule } from './log-state';
import { GENERATION, nameOf, REMARKS, WORKER_REMARK } from './pause-names';
import { HEAP_CHANGE, heapChangeReader } from './sizes';

/** The collector's work beside the running application. */
export function concurrentRules(log: LogState): Rule[] {
  const { recorder, strings } = log;
  const heap = new HeapChange();
  return [
    rule(
      String.raw`${GENERATION}(?<name>Concurrent [A-Za-z][A-Za-z ,-]*?)${REMARKS}${HEAP_CHANGE} (?<ms>#) ?ms`,
      (match) => {
        // JDK 11 puts the phase's start and end among the remarks, and they are no part of its name.
        const remarks = match.peek('remarks');
        if (WORKER_REMARK.test(remarks)) return skip;
        const kind = strings.idOf(nameOf(match.text('name'), match.text('generation'), remarks).kind);
        const slot = match.slot('ms');
        // Early Shenandoah prints sizes on every phase, but only a cleanup frees anything.
        const readHeap = match.text('name') === 'Concurrent cleanup' ? heapChangeReader(match) : null;
        return () => {
          const head = log.head(numbers[slot], kind);
          recorder.concurrent(head);
          if (!readHeap) return;
          readHeap(heap);
          recorder.heap(head, heap, NaN);
        };
      },
    ),
  ];
}
