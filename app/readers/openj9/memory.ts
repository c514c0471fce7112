import type { HeapChange } from '../gc/collection';
import type { Element } from './elements';
import type { Handlers, Log, Step } from './log';
import { numberOf } from './stops';

type Space = 'heap' | 'young' | 'old';

const FIELDS = {
  heap: { before: 'before', after: 'after' },
  young: { before: 'youngBefore', after: 'youngAfter' },
  old: { before: 'oldBefore', after: 'oldAfter' },
} as const satisfies Record<Space, Record<string, keyof HeapChange>>;

const SPACES: Readonly<Record<string, Space>> = { nursery: 'young', eden: 'young', tenure: 'old' };

function usage(space: Space, element: Element, log: Log): Step {
  const [free, total] = ['free', 'total'].map((attribute) => numberOf(element, attribute));
  return () => {
    const { memory } = log.stop;
    if (memory === 'between') return;
    const { heap } = log.recorder.collection;
    heap[FIELDS[space][memory]] = total() - free();
    if (space === 'heap') heap.capacity = total();
  };
}

/** The half of the nursery that waits empty for the next scavenge is logged as having nothing free. */
function survivorReserve(element: Element, log: Log): Step {
  const [free, total] = ['free', 'total'].map((attribute) => numberOf(element, attribute));
  return () => {
    const { memory } = log.stop;
    if (memory === 'between' || free() > 0) return;
    const { heap } = log.recorder.collection;
    if (!(heap[FIELDS.young[memory]] >= total())) return;
    heap[FIELDS.young[memory]] -= total();
    heap[FIELDS.heap[memory]] -= total();
  };
}

export const memoryHandlers: Handlers = {
  'mem-info': (element, log) => usage('heap', element, log),
  mem(element, log) {
    const type = element.words('type');
    if (type === 'survivor') return survivorReserve(element, log);
    return Object.hasOwn(SPACES, type) ? usage(SPACES[type], element, log) : null;
  },
};
