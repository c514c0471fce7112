import type { Element } from './elements';
import { titleOf, type Handlers, type Log, type Step } from './log';
import { CONCURRENT_MARK, numberOf, stamped } from './stops';

function stanza(cause: string, element: Element, log: Log): Step {
  const id = numberOf(element, 'id');
  return stamped(element, log, () => {
    log.beginStop();
    log.stop.addCause(cause);
    log.stop.memory = 'before';
    log.stop.startWall = log.stamp.wall;
    log.stop.id = id();
  });
}

function total(element: Element, attribute: string, log: Log): Step {
  const ms = numberOf(element, attribute);
  return () => {
    const { stop } = log;
    const { heap } = log.recorder.collection;
    heap.before = (heap.youngBefore || 0) + heap.oldBefore;
    heap.after = (heap.youngAfter || 0) + heap.oldAfter;
    heap.capacity = stop.capacities.young + stop.capacities.old;
    log.stamp.wall = stop.startWall + ms();
    // A stanza that lost its head has no place in time.
    log.endStop(log.isStopped ? ms() : NaN, stop.reachMs >= 0 ? ms() : NaN, stop.id);
  };
}

function space(generation: 'young' | 'old', element: Element, log: Log): Step | null {
  // The same name also counts the objects that a scavenge tenured.
  if (!element.attributes.has('freebytes')) return null;
  const [free, capacity] = ['freebytes', 'totalbytes'].map((attribute) => numberOf(element, attribute));
  return () => {
    const { stop } = log;
    if (stop.memory === 'between') return;
    const when = stop.memory === 'before' ? 'Before' : 'After';
    log.recorder.collection.heap[`${generation}${when}`] = capacity() - free();
    stop.capacities[generation] = capacity();
  };
}

/** IBM Java 5 and 6 wrap each stop in an element named for its cause, and stamp it to the second. */
export const oldFormatHandlers: Handlers = {
  af: (element, log) => stanza('Allocation Failure', element, log),
  sys: (element, log) => stanza('System.gc()', element, log),

  con(element, log) {
    const event = element.words('event');
    if (event === 'kickoff')
      return stamped(element, log, () => log.concurrentSince.set(CONCURRENT_MARK, log.stamp.wall));
    if (event !== 'collection') return null;
    const begin = stanza('Concurrent Mark End', element, log);
    return () => {
      begin();
      log.endConcurrent(CONCURRENT_MARK);
    };
  },

  gc(element, log) {
    const type = element.words('type');
    if (type === 'heartbeat') return () => log.noteQuanta();
    const begin = type === 'synchgc' ? stanza('', element, log) : null;
    if (!begin && type !== 'scavenger' && type !== 'global') return null;
    return () => {
      begin?.();
      log.stop.collects(type === 'scavenger' ? 'Young' : 'Full');
      log.stop.memory = 'after';
    };
  },

  // What follows includes the allocation that had failed.
  '/gc': (_, log) => () => (log.stop.memory = 'between'),

  nursery: (element, log) => space('young', element, log),
  tenured: (element, log) => space('old', element, log),

  timesms(element, log) {
    const phases = ['mark', 'sweep', 'compact'].map((attribute) => ({
      name: log.strings.idOf(titleOf(attribute)),
      ms: numberOf(element, attribute),
    }));
    return () => {
      for (const { name, ms } of phases) if (ms() > 0) log.phase(name, ms());
    };
  },

  time(element, log) {
    const reachMs = numberOf(element, 'exclusiveaccessms');
    if (element.attributes.has('exclusiveaccessms')) return () => (log.stop.reachMs = reachMs());
    if (!element.attributes.has('totalms')) return null;
    const end = total(element, 'totalms', log);
    // A scavenge has a total of its own, inside its `gc` element.
    return () => log.stop.memory !== 'after' && end();
  },

  duration: (element, log) => total(element, 'timems', log),
};
