import { Damage, NO_CELL, Step, stepOf, type Cursor } from './cursor';
import type { Shape } from './metadata';

/** Real structs are two deep, and take some dozens of steps. */
const MAX_STRUCT_DEPTH = 8;
const MAX_STEPS = 10_000;
const FRACTION_BYTES = { float: 4, double: 8 } as const;
const SINGLE_STEPS = { varint: Step.varint, key: Step.varint, byte: Step.byte, string: Step.string } as const;
const NO_CELLS = new Float64Array(0);

/** Gives the cell for a number, key or text, by the names of the fields that lead to it, such as "metaspace.used". */
type CellFinder = (path: string, shape: Shape) => number;

/** What `Cursor.follow` must do to pass a value. Nothing inside an array gets a cell. */
export function stepsOf(shape: Shape, cellOf: CellFinder = () => NO_CELL, path = '', depth = 0): number[] {
  const { type, encoding, isArray } = shape;
  if (isArray) {
    const item = stepsOf({ ...shape, isArray: false }, undefined, path, depth);
    const isFlat = item.every((step) => step === stepOf(Step.varint));
    return isFlat ? [stepOf(Step.flatArray, item.length)] : [stepOf(Step.array, item.length), ...item];
  }
  if (encoding === 'float' || encoding === 'double')
    return new Array<number>(FRACTION_BYTES[encoding]).fill(stepOf(Step.byte));
  if (encoding !== 'struct') return [stepOf(SINGLE_STEPS[encoding], cellOf(path, shape))];

  // A struct that takes no bytes could be repeated without end.
  if (depth > MAX_STRUCT_DEPTH || type.fields.length === 0) throw new Damage('a type is empty or contains itself');
  const steps: number[] = [];
  for (const field of type.fields) {
    steps.push(...stepsOf(field, cellOf, path ? `${path}.${field.name}` : field.name, depth + 1));
    if (steps.length > MAX_STEPS) throw new Damage('a type has too many fields');
  }
  return steps;
}

const skippingSteps = new WeakMap<Shape, Int32Array>();

/** Passes a value and checks its shape, so that reading it later cannot fail. */
export function skip(cursor: Cursor, shape: Shape): void {
  let steps = skippingSteps.get(shape);
  if (!steps) skippingSteps.set(shape, (steps = Int32Array.from(stepsOf(shape))));
  cursor.follow(steps, NO_CELLS, 0);
}
