import { referenceTypes } from '../../model/tables';
import { numberAt } from '../text/numbers';
import type { Element } from './elements';
import { titleOf, type Handlers, type Log, type Step } from './log';
import { stampReader } from './stamps';

const KINDS: Readonly<Record<string, string>> = {
  scavenge: 'Young',
  global: 'Full',
  'global garbage collect': 'Full',
  'partial gc': 'Partial',
  'global mark phase': 'Global Mark',
};

export const CONCURRENT_MARK = 'Concurrent Mark';

function kindOf(type: string): string {
  return Object.hasOwn(KINDS, type) ? KINDS[type] : titleOf(type);
}

function concurrentKindOf(element: Element): string {
  const work = /scavenge|sweep/.exec(element.words('type'));
  return work ? `Concurrent ${titleOf(work[0])}` : CONCURRENT_MARK;
}

/** Reads an attribute in every line of the element's shape. NaN without it. */
export function numberOf(element: Element, attribute: string): () => number {
  const slot = element.slot(attribute);
  return () => numberAt(slot);
}

export function stamped(element: Element, log: Log, step: Step): Step {
  const readStamp = stampReader(element);
  return () => {
    readStamp(log.line, log.stamp);
    step();
  };
}

function because(cause: string, log: Log): Step {
  return () => log.stop.addCause(cause);
}

function sum(total: number, part: number): number {
  return Number.isNaN(total) ? part : total + (part || 0);
}

function concurrentStart(element: Element, log: Log): Step {
  const kind = concurrentKindOf(element);
  return stamped(element, log, () => log.concurrentSince.set(kind, log.stamp.wall));
}

function finalCollection(element: Element, log: Log): Step {
  return stamped(element, log, () => {
    log.stop.addCause('Concurrent Mark End');
    log.endConcurrent(CONCURRENT_MARK);
  });
}

/** Metronome's fallback stops the VM without an `exclusive-start`. */
function synchronousCollection(element: Element, log: Log): Step {
  const [ms, id] = ['timems', 'id'].map((attribute) => numberOf(element, attribute));
  return stamped(element, log, () => {
    const isInStop = log.isStopped;
    if (!isInStop) log.beginStop();
    log.stop.collects('Full');
    if (!isInStop) log.stop.synchronous = { ms: ms(), id: id() };
  });
}

/** Stops and concurrent phases, as OpenJ9 and IBM Java 7 and 8 log them. */
export const stopHandlers: Handlers = {
  'exclusive-start'(element, log) {
    const id = numberOf(element, 'id');
    return stamped(element, log, () => {
      log.noteId(id());
      log.beginStop();
    });
  },

  'response-info'(element, log) {
    const ms = numberOf(element, 'timems');
    return () => (log.stop.reachMs = ms());
  },

  // Its duration starts once every thread has stopped.
  'exclusive-end'(element, log) {
    const [ms, id] = ['durationms', 'id'].map((attribute) => numberOf(element, attribute));
    return stamped(element, log, () => log.endStop(ms(), ms() + log.stop.reachMs, id()));
  },

  'af-start': (_, log) => because('Allocation Failure', log),
  'allocation-taxation': (_, log) => because('Allocation Taxation', log),
  'sys-start': (element, log) => because(systemCause(element.words('reason')), log),
  'percolate-collect': (element, log) => because(element.words('reason') || 'percolate', log),
  'copy-failed': (element, log) =>
    because(element.words('type') === 'tenure' ? 'promotion failed' : 'survivor overflow', log),

  'cycle-start'(element, log) {
    const type = element.words('type');
    // A cycle that no collection follows in the same stop goes on concurrently.
    return type.startsWith('global') ? () => (log.stop.kind ||= 'Concurrent Start') : null;
  },

  'gc-start'(element, log) {
    const kind = kindOf(element.words('type'));
    return () => {
      log.stop.collects(kind);
      log.stop.memory =
        Number.isNaN(log.recorder.collection.heap.before) && Number.isNaN(log.stop.realMs) ? 'before' : 'between';
    };
  },

  'gc-end'(element, log) {
    const kind = kindOf(element.words('type'));
    const [user, system, real, workers] = ['usertimems', 'systemtimems', 'durationms', 'activeThreads'].map(
      (attribute) => numberOf(element, attribute),
    );
    return () => {
      const { stop } = log;
      stop.collects(kind);
      stop.memory = 'after';
      stop.userMs = sum(stop.userMs, user());
      stop.sysMs = sum(stop.sysMs, system());
      stop.realMs = sum(stop.realMs, real());
      log.recorder.collection.workers = workers();
    };
  },

  '/gc-start': (_, log) => () => (log.stop.memory = 'between'),
  '/gc-end': (_, log) => () => (log.stop.memory = 'between'),

  'gc-op'(element, log) {
    const type = element.words('type');
    if (type === 'heartbeat') return () => log.noteQuanta();
    if (type === 'syncgc') return synchronousCollection(element, log);
    const name = log.strings.idOf(titleOf(type));
    const ms = numberOf(element, 'timems');
    return () => {
      if (log.endingPhase) log.endingPhase.ms = ms();
      else log.phase(name, ms());
    };
  },

  'syncgc-info'(element, log) {
    const cause = systemCause(element.words('reason'));
    const ms = numberOf(element, 'exclusiveaccessTimeMs');
    return () => {
      log.stop.addCause(cause);
      log.stop.reachMs = ms();
    };
  },

  '/gc-op': (_, log) => () => {
    const { synchronous, reachMs } = log.stop;
    if (synchronous) log.endStop(synchronous.ms, synchronous.ms + reachMs, synchronous.id);
  },

  references(element, log) {
    const type = referenceTypes.find((known) => known === element.words('type'));
    const candidates = numberOf(element, 'candidates');
    return type ? () => log.references(type, candidates()) : null;
  },

  // Its candidates are all objects with a finalizer, alive or not.
  finalization(element, log) {
    const enqueued = numberOf(element, 'enqueued');
    return () => log.references('final', enqueued());
  },

  'concurrent-kickoff': concurrentStart,
  'concurrent-start': concurrentStart,
  'concurrent-collection-start': finalCollection,
  'concurrent-global-final': finalCollection,
  'concurrent-aborted': (element, log) => stamped(element, log, () => log.endConcurrent(CONCURRENT_MARK)),
  'concurrent-halted': (element, log) => stamped(element, log, () => log.endConcurrent(CONCURRENT_MARK)),

  'concurrent-end'(element, log) {
    const kind = concurrentKindOf(element);
    return stamped(element, log, () => {
      if (element.isEmpty) log.endConcurrent(kind);
      else log.endingPhase = { kind, ms: NaN };
    });
  },

  '/concurrent-end': (_, log) => () => {
    if (log.endingPhase) log.endConcurrent(log.endingPhase.kind, log.endingPhase.ms);
    log.endingPhase = null;
  },
};

function systemCause(reason: string): string {
  return /^(?:explicit|system GC|)$/.test(reason) ? 'System.gc()' : reason;
}
