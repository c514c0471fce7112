import { siteOf, siteOutsideJdk } from '../threads/locking';
import { asNumber, asStruct, asText, fieldOf, type Value } from './value';

const PRIMITIVE_ARRAYS: Readonly<Record<string, string | undefined>> = {
  B: 'byte',
  C: 'char',
  D: 'double',
  F: 'float',
  I: 'int',
  J: 'long',
  S: 'short',
  Z: 'boolean',
};

/** As in Java source: "java.util.Map", "int[]". */
export function classNameOf(type: Value | undefined): string {
  const name = asText(fieldOf(type, 'name')).replaceAll('/', '.');
  const array = /^(\[+)(?:L(.*);|([A-Z]))$/.exec(name);
  return array ? `${array[2] ?? PRIMITIVE_ARRAYS[array[3]]}${'[]'.repeat(array[1].length)}` : name;
}

export function threadNameOf(thread: Value | undefined): string {
  const name = asText(fieldOf(thread, 'javaName')) || asText(fieldOf(thread, 'osName'));
  const id = asNumber(fieldOf(thread, 'javaThreadId'));
  // Virtual threads seldom have names.
  return name || (id > 0 ? `#${id}` : '');
}

/** A stack is asked for its site and for its text. */
const namedFrames = new WeakMap<Value[], string[]>();

/** Such as "com.shop.PriceCache.lookup:88", the innermost first. */
function framesOf(stack: Value): string[] {
  const frames = fieldOf(stack, 'frames');
  if (!Array.isArray(frames)) return [];
  let names = namedFrames.get(frames);
  if (!names) namedFrames.set(frames, (names = frames.map(frameNameOf)));
  return names;
}

function frameNameOf(frame: Value): string {
  const { method, lineNumber } = asStruct(frame);
  return asNumber(lineNumber) > 0 ? `${methodNameOf(method)}:${asNumber(lineNumber)}` : methodNameOf(method);
}

/** Many stacks share a method. */
const methodNames = new WeakMap<object, string>();

function methodNameOf(method: Value | undefined): string {
  if (typeof method !== 'object' || method === null) return 'unknown';
  let name = methodNames.get(method);
  if (name === undefined) {
    // The numbers in a lambda's class differ from run to run.
    const className = classNameOf(fieldOf(method, 'type')).replace(/(?<=\$\$Lambda)[$+.].*/, '');
    methodNames.set(method, (name = `${className}.${asText(fieldOf(method, 'name'))}`));
  }
  return name;
}

export function stackTextOf(stack: Value): string {
  return framesOf(stack).join('\n');
}

export function siteOfStack(stack: Value): string {
  return siteOf(framesOf(stack));
}

export function siteOfPinning(stack: Value): string {
  return siteOutsideJdk(framesOf(stack));
}
