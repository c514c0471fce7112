import { Damage, kindOf, NO_CELL, operandOf, Step, stepOf } from './cursor';
import type { Decoder } from './decoder';
import { isVarint, type Shape, type Type } from './metadata';
import { MAX_LAYOUTS, UNUSED, type LayoutPlan, type Read, type ScanPlan } from './scan-plan';
import { stepsOf } from './steps';
import { comesInFloods, eventNameOf, isCoded, type Use } from './used-events';
import type { Value } from './value';

/** The JDK numbers its own events from 2 to some thousands. */
const MAX_EVENT_TYPE_ID = 2 ** 20;

/** How to decode the events of one type, worked out once from a chunk's metadata. */
export class Layout {
  readonly name: string;
  /** Of the fields that have cells. */
  readonly paths: readonly string[];
  /** By the index in `paths`. An older JDK may lack some: a number is NaN then, and a code stands for null. */
  readonly fields: (Shape | undefined)[];
  /** The index of the field that `use.only` tests, or -1. */
  readonly tested: number;
  /** Where the tested field is the last and must be one of some texts, the bytes that end those. */
  readonly lastLetters: number[] | null = null;
  readonly plan: LayoutPlan;

  constructor(
    readonly type: Type,
    readonly use: Use,
  ) {
    const [first, second, last] = [type.fields.at(0), type.fields.at(1), type.fields.at(-1)];
    this.name = eventNameOf(type);
    if (first?.name !== 'startTime' || !isVarint(first)) throw new Damage(`${this.name} events have no time`);
    this.paths = [...use.fields, ...(use.unshown ?? [])];
    this.fields = this.paths.map(() => undefined);
    const steps = stepsOf(type, (path, shape) => this.cellFor(path, shape));
    const hasDuration = second?.name === 'duration' && isVarint(second);
    const times = hasDuration ? 2 : 1;
    // Where a field takes several steps, the last ones may be an array's.
    const mayCut = comesInFloods(use) && type.fields.length === steps.length;
    const needed = mayCut
      ? Math.max(times, steps.findLastIndex((step) => step !== stepOf(Step.varint)) + 1)
      : steps.length;
    this.plan = {
      name: this.name,
      hasDuration,
      reads: this.readsOf(steps.slice(times, needed)),
      hasUnreadTail: needed < steps.length,
    };

    const { only } = use;
    this.tested = only ? this.paths.indexOf(only.field) : -1;
    if (only?.texts && last === this.fields[this.tested] && last?.encoding === 'string')
      this.lastLetters = only.texts.map((text) => text.charCodeAt(text.length - 1));
  }

  /** What the key of a coded field stands for. */
  valueOfKey(index: number, key: number, decoder: Decoder): Value {
    const field = this.fields[index];
    if (field?.encoding === 'string') return decoder.value(decoder.cursorAt(key), field);
    if (field?.encoding === 'key') return decoder.constant(field.type, key);
    return field ? key : null;
  }

  private cellFor(path: string, shape: Shape): number {
    const index = this.paths.indexOf(path);
    if (index < 0 || this.fields[index] || !(isCoded(path) || shape.encoding === 'varint')) return NO_CELL;
    this.fields[index] = shape;
    return index;
  }

  private readsOf(steps: readonly number[]): Read[] {
    const readOf = (field: number, own: readonly number[]): Read => ({
      field,
      isCoded: field !== NO_CELL && isCoded(this.paths[field]),
      isVarint: own.length === 1 && kindOf(own[0]) === Step.varint,
      steps: Int32Array.from(own),
    });
    const reads = this.fields.flatMap((shape, field) => (shape ? [] : readOf(field, [])));
    let unread = 0;
    steps.forEach((step, index) => {
      if (kindOf(step) > Step.string || operandOf(step) === NO_CELL) return;
      if (unread < index) reads.push(readOf(NO_CELL, steps.slice(unread, index)));
      reads.push(readOf(operandOf(step), [stepOf(kindOf(step), 0)]));
      unread = index + 1;
    });
    if (unread < steps.length) reads.push(readOf(NO_CELL, steps.slice(unread)));
    return reads;
  }
}

/** Throws `Damage`. */
export function planOf(layouts: readonly Layout[]): ScanPlan {
  const ids = layouts.map(({ type }) => type.id);
  if (ids.length > MAX_LAYOUTS || ids.some((id) => !Number.isInteger(id) || id < 2 || id > MAX_EVENT_TYPE_ID))
    throw new Damage('its metadata has impossible event types');
  const layoutOfType = new Uint8Array(Math.max(0, ...ids) + 1).fill(UNUSED);
  const unusedEndings = new Uint8Array(ids.length << 8);
  layouts.forEach(({ type, lastLetters }, index) => {
    layoutOfType[type.id] = index;
    if (lastLetters) unusedEndings.fill(1, index << 8, (index + 1) << 8);
    for (const letter of lastLetters ?? []) unusedEndings[(index << 8) | letter] = 0;
  });
  return { layouts: layouts.map(({ plan }) => plan), layoutOfType, unusedEndings };
}
