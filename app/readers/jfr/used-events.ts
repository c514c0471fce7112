import type { LockEvent } from '../../model/dataset';
import { isTuningFlag } from '../gc/tuning-flags';
import { isLockClass } from '../threads/locking';
import type { Metadata, Shape, Type } from './metadata';
import { classNameOf } from './names';
import { asNumber, asText, type Value } from './value';

/** Which part of the reader an event goes to. */
export const SUBJECTS = ['wait', 'region', 'collection', 'safepoint', 'stall', 'fact'] as const;
export type Subject = (typeof SUBJECTS)[number];

export interface Use {
  subject: Subject;
  /**
   * What we read and show. Any other text, constant or array is never shared. With `unshown`, four at most.
   * Collections and safepoints have their id first. All but stalls and facts are read by position.
   * A field that is no number must be in `CODED_FIELDS` too.
   */
  fields: readonly string[];
  /** The numbers that we read besides, and that no line shows. */
  unshown?: readonly string[];
  /** Events whose `field`, which is one of `fields`, fails the test are not used. `texts` are all that can pass it. */
  only?: { field: string; test: (value: Value, metadata: Metadata) => boolean; texts?: readonly string[] };
}

export const LOCK_EVENTS: readonly LockEvent[] = ['JavaMonitorEnter', 'ThreadPark'];
export const WORKER_PHASES = ['ExtRootScan', 'ObjCopy', 'Termination'];
const EVENTS_WITH_SETTINGS: readonly string[] = [...LOCK_EVENTS, 'GCPhasePause'];

const gcPhase: Use = { subject: 'collection', fields: ['gcId', 'name'] };
const safepointPart: Use = { subject: 'safepoint', fields: ['safepointId'] };
const regionChange: Use = { subject: 'region', fields: ['index', 'to', 'from'] };

/** Every event that we use. The reader, the printer and the redactor see no others. */
export const USES: Readonly<Record<string, Use>> = {
  JavaMonitorEnter: { subject: 'wait', fields: ['monitorClass', 'eventThread', 'stackTrace', 'previousOwner'] },
  ThreadPark: {
    subject: 'wait',
    fields: ['parkedClass', 'eventThread', 'stackTrace'],
    only: { field: 'parkedClass', test: (type) => isLockClass(classNameOf(type)) },
  },
  VirtualThreadPinned: { subject: 'wait', fields: ['pinnedReason', 'eventThread', 'stackTrace'] },

  G1HeapRegionTypeChange: regionChange,
  ShenandoahHeapRegionStateChange: regionChange,
  G1HeapRegionInformation: { subject: 'region', fields: ['index', 'type'] },
  ShenandoahHeapRegionInformation: { subject: 'region', fields: ['index', 'state'] },

  GarbageCollection: { subject: 'collection', fields: ['gcId', 'name', 'cause'], unshown: ['sumOfPauses'] },
  G1GarbageCollection: { subject: 'collection', fields: ['gcId', 'type'] },
  EvacuationFailed: { subject: 'collection', fields: ['gcId'] },
  PromotionFailed: { subject: 'collection', fields: ['gcId'] },
  GCPhasePause: gcPhase,
  GCPhasePauseLevel1: gcPhase,
  GCPhasePauseLevel2: gcPhase,
  GCPhasePauseLevel3: gcPhase,
  GCPhasePauseLevel4: gcPhase,
  GCPhaseConcurrent: gcPhase,
  GCPhaseParallel: {
    subject: 'collection',
    fields: ['gcId', 'gcWorkerId', 'name'],
    only: { field: 'name', test: (name) => WORKER_PHASES.includes(asText(name)), texts: WORKER_PHASES },
  },
  GCCPUTime: { subject: 'collection', fields: ['gcId', 'userTime', 'systemTime', 'realTime'] },
  GCReferenceStatistics: { subject: 'collection', fields: ['gcId', 'type', 'count'] },
  GCHeapSummary: { subject: 'collection', fields: ['gcId', 'when', 'heapUsed'], unshown: ['heapSpace.committedSize'] },
  G1HeapSummary: { subject: 'collection', fields: ['gcId', 'when', 'edenUsedSize', 'survivorUsedSize'] },
  PSHeapSummary: { subject: 'collection', fields: ['gcId', 'when', 'edenSpace.used', 'fromSpace.used'] },
  MetaspaceSummary: { subject: 'collection', fields: ['gcId', 'when', 'metaspace.used'] },
  ZAllocationStall: { subject: 'stall', fields: ['eventThread', 'size'] },

  SafepointBegin: safepointPart,
  SafepointStateSynchronization: { ...safepointPart, unshown: ['runningThreadCount'] },
  SafepointEnd: safepointPart,
  ExecuteVMOperation: {
    subject: 'safepoint',
    fields: ['safepointId', 'operation', 'safepoint'],
    only: { field: 'safepoint', test: (isSafepoint) => isSafepoint === 1 },
  },

  JVMInformation: { subject: 'fact', fields: ['jvmVersion', 'jvmArguments', 'jvmStartTime'] },
  GCConfiguration: {
    subject: 'fact',
    fields: ['youngCollector', 'oldCollector', 'parallelGCThreads', 'concurrentGCThreads'],
  },
  GCHeapConfiguration: { subject: 'fact', fields: ['maxSize'] },
  DataLoss: { subject: 'fact', fields: ['amount'] },
  ActiveSetting: {
    subject: 'fact',
    fields: ['id', 'name', 'value'],
    only: { field: 'id', test: (id, metadata) => EVENTS_WITH_SETTINGS.includes(eventNameOfId(metadata, id)) },
  },
};

/** The fields that name something, or are tested. Their cells hold codes, and those of all others numbers. */
const CODED_FIELDS = new Set([
  ...['monitorClass', 'parkedClass', 'pinnedReason', 'eventThread', 'previousOwner', 'stackTrace'],
  ...['to', 'from', 'state', 'type', 'name', 'cause', 'when', 'operation', 'safepoint'],
  ...['jvmVersion', 'jvmArguments', 'youngCollector', 'oldCollector', 'id', 'value'],
]);

/** As `Use.fields`, for the constants that events name. */
const CONSTANT_FIELDS = new Map([
  ['Thread', ['javaName', 'osName']],
  ['Class', ['name']],
  ['Method', ['type', 'name', 'descriptor']],
  ['StackTrace', ['frames']],
  ['StackFrame', ['method', 'type']],
]);

/** The numbers of constants that are decoded besides those. */
const OTHER_NUMBERS = ['javaThreadId'];

/** By the name of the type. Our own copy of a name compares by identity, which a slice of the file's does not. */
const EVENT_NAMES = new Map(
  Object.keys(USES).flatMap((name) => [`jdk.${name}`, `com.oracle.jdk.${name}`].map((full) => [full, name] as const)),
);

/** Texts of which only a part may be seen. Applying one twice changes nothing. */
const TEXT_FILTERS = new Map<string, (text: string) => string>([
  ['jvmArguments', (text) => text.split(' ').filter(isTuningFlag).join(' ')],
  // The rest names the account that built the JDK.
  ['jvmVersion', (text) => /(\(\d[\w.+-]*\))(?:, built|$)/.exec(text)?.[1] ?? ''],
]);

/** "ThreadPark" for the JDK's own event, and '' for a type that we do not use. */
export function eventNameOf(type: Type): string {
  return EVENT_NAMES.get(type.name) ?? '';
}

export function eventNameOfId({ types }: Metadata, id: Value | undefined): string {
  const type = types.get(asNumber(id));
  return type ? eventNameOf(type) : '';
}

export function useOf(type: Type): Use | undefined {
  return USES[eventNameOf(type)];
}

export function isCoded(path: string): boolean {
  return CODED_FIELDS.has(path);
}

/** Whether there can be millions of such events. */
export function comesInFloods(use: Use): boolean {
  return use.subject === 'wait' || use.subject === 'region' || use === USES.GCPhaseParallel;
}

export function simpleNameOf({ name }: Type): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

export interface FieldUse {
  field: Shape;
  /** The name to decode it under, if it is decoded. */
  name: string | undefined;
  /** An inner struct decides for its own fields. */
  isShared: boolean;
}

const fieldUses = new WeakMap<Type, FieldUse[]>();

export function fieldUsesOf(type: Type): FieldUse[] {
  let uses = fieldUses.get(type);
  if (!uses) fieldUses.set(type, (uses = type.fields.map((field) => fieldUseOf(type, field))));
  return uses;
}

function fieldUseOf(type: Type, field: Shape): FieldUse {
  // Symbols and enumerations, such as a GC's cause, are types of one field.
  const named =
    useOf(type)?.fields ?? CONSTANT_FIELDS.get(simpleNameOf(type)) ?? (type.fields.length === 1 ? [field.name] : []);
  const isPlain = !field.isArray && field.encoding !== 'key' && field.encoding !== 'string';
  const name = (isPlain ? [...named, ...OTHER_NUMBERS] : named).find((known) => known === field.name);
  return { field, name, isShared: isPlain || name !== undefined };
}

export function textFilterOf(field: Shape): ((text: string) => string) | undefined {
  return field.encoding === 'string' && !field.isArray ? TEXT_FILTERS.get(field.name) : undefined;
}
