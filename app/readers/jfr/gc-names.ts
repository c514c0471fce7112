import { nameOf, type PauseName } from '../hotspot/unified/pause-names';
import type { GcEvents } from './gc-events';
import { asText, type Event } from './value';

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

/** Whether the collection is one pause from its start to its end. */
export function isOnePause({ collector }: GcEvents): boolean {
  return YOUNG_COLLECTORS.includes(collector) || FULL_COLLECTORS.includes(collector);
}

/** The kind and cause that the JVM's GC log gives this pause. */
export function pauseNameOf(pause: Event, gc: GcEvents, majorVersion: number): PauseName {
  const { collector, cause } = gc;
  if (isOnePause(gc)) {
    const troubles = gc.details.filter(({ name }) => TROUBLES.has(name)).map(({ name }) => TROUBLES.get(name));
    const kind = FULL_COLLECTORS.includes(collector) ? 'Full' : youngKindOf(gc, majorVersion);
    return { kind, cause: troubles.length > 0 ? [cause, ...new Set(troubles)].join(', ') : cause };
  }

  const text = asText(pause.fields.name);
  const name = OLD_NAMES.get(text) ?? text.replace(/^Pause /, '');
  const logged = loggedNameOf(name, generationOf(pause, gc, gc.pauses, 'Pause Relocate Start'));
  return collector.startsWith('Z') ? { kind: logged.kind, cause } : logged;
}

export function concurrentKindOf(phase: Event, gc: GcEvents): string {
  const generation = generationOf(phase, gc, gc.concurrent, 'Concurrent Relocate');
  return loggedNameOf(asText(phase.fields.name).trim(), generation).kind;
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

function youngKindOf(gc: GcEvents, majorVersion: number): string {
  const recorded = asText(gc.detailsNamed('G1GarbageCollection').at(0)?.fields.type);
  const type = G1_TYPES.get(recorded) ?? recorded;
  return type === '' || (type === 'Normal' && majorVersion < 11) ? 'Young' : `Young (${type})`;
}

/**
 * ZGC's events do not name their generation. A major cycle collects the young one, up to its
 * `lastYoung` step after the pause that says "(Major)", and then the old one.
 */
function generationOf(step: Event, gc: GcEvents, steps: readonly Event[], lastYoung: string): string {
  if (gc.collector !== 'ZGC Major') return gc.collector === 'ZGC Minor' ? 'y' : '';
  const majorStart = gc.pauses.find(({ fields }) => asText(fields.name).endsWith('(Major)'))?.start ?? Infinity;
  const last = steps.find(({ start, fields }) => start > majorStart && fields.name === lastYoung);
  return last && step.line > last.line ? 'O' : 'Y';
}
