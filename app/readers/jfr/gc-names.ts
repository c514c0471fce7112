import { nameOf, type PauseName } from '../hotspot/unified/pause-names';
import type { GcEvents, Part } from './gc-events';

const YOUNG_COLLECTORS = ['G1New', 'ParallelScavenge', 'DefNew', 'ParNew'];
const FULL_COLLECTORS = ['G1Full', 'ParallelOld', 'SerialOld', 'PSMarkSweep'];

/** Pauses of G1 in JDK 8 and of CMS, which logs call by other names. */
const OLD_NAMES = new Map([
  ['GC remark', 'Remark'],
  ['GC cleanup', 'Cleanup'],
  ['Final Mark', 'Remark'],
]);

const G1_TYPES = new Map([
  ['Initial Mark', 'Concurrent Start'],
  ['During Mark', 'Normal'],
]);

/** What a log adds to the cause of a young collection that ran out of room. */
const TROUBLES = new Map([
  ['EvacuationFailed', 'Evacuation Failure'],
  ['PromotionFailed', 'Promotion failed'],
]);

export function collectsInOnePause(collector: string): boolean {
  return YOUNG_COLLECTORS.includes(collector) || FULL_COLLECTORS.includes(collector);
}

/** The kind and cause that the JVM's GC log gives this pause. */
export function pauseNameOf(pause: Part, majorVersion: number): PauseName {
  const { gc } = pause;
  const { collector, cause, troubles } = gc;
  if (gc.isOnePause) {
    const kind = FULL_COLLECTORS.includes(collector) ? 'Full' : youngKindOf(gc, majorVersion);
    return {
      kind,
      cause: troubles.length > 0 ? [cause, ...new Set(troubles.map((name) => TROUBLES.get(name)))].join(', ') : cause,
    };
  }

  const name = OLD_NAMES.get(pause.name) ?? pause.name.replace(/^Pause /, '');
  const logged = loggedNameOf(name, generationOf(pause, gc.pauses, 'Pause Relocate Start'));
  return collector.startsWith('Z') ? { kind: logged.kind, cause } : logged;
}

export function concurrentKindOf(phase: Part): string {
  const generation = generationOf(phase, phase.gc.concurrent, 'Concurrent Relocate');
  return loggedNameOf(phase.name.trim(), generation).kind;
}

/** What to call the whole cycle of a collector that works beside the application, or '' for any other. */
export function cycleKindOf({ collector }: GcEvents): string {
  if (collector.startsWith('ZGC ')) return `${collector.slice('ZGC '.length)} Collection`;
  return collector === 'Z' || collector.startsWith('Shenandoah') ? 'Garbage Collection' : '';
}

function loggedNameOf(text: string, generation: string): PauseName {
  const remarksAt = text.includes(' (') ? text.indexOf(' (') : text.length;
  return nameOf(text.slice(0, remarksAt), generation, text.slice(remarksAt));
}

function youngKindOf({ g1Type }: GcEvents, majorVersion: number): string {
  const type = G1_TYPES.get(g1Type) ?? g1Type;
  return type === '' || (type === 'Normal' && majorVersion < 11) ? 'Young' : `Young (${type})`;
}

/**
 * ZGC's events do not name their generation. A major cycle collects the young one, up to its
 * `lastYoung` step after the pause that says "(Major)", and then the old one.
 */
function generationOf({ gc, line }: Part, steps: readonly Part[], lastYoung: string): string {
  if (gc.collector !== 'ZGC Major') return gc.collector === 'ZGC Minor' ? 'y' : '';
  const majorStart = gc.pauses.find(({ name }) => name.endsWith('(Major)'))?.start ?? Infinity;
  const last = steps.find(({ start, name }) => start > majorStart && name === lastYoung);
  return last && line > last.line ? 'O' : 'Y';
}
