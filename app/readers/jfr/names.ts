import { asNumber, asText, fieldOf, type Value } from './value';

/** Frames that only carry out a wait, and so are never its site. */
const WAITING_CODE =
  /^(?:java\.util\.concurrent\.locks\.|(?:sun|jdk\.internal)\.misc\.|jdk\.internal\.vm\.|java\.lang\.(?:VirtualThread|System\$))/;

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

function framesOf(stack: Value): Value[] {
  const frames = fieldOf(stack, 'frames');
  return Array.isArray(frames) ? frames : [];
}

function classOfFrame(frame: Value): string {
  // The numbers in a lambda's class differ from run to run.
  return classNameOf(fieldOf(fieldOf(frame, 'method'), 'type')).replace(/(?<=\$\$Lambda)[$+.].*/, '');
}

function placeOf(frame: Value, className: string): string {
  const line = asNumber(fieldOf(frame, 'lineNumber'));
  return `${className}.${asText(fieldOf(fieldOf(frame, 'method'), 'name'))}${line > 0 ? `:${line}` : ''}`;
}

/** A frame a line, the innermost first. */
export function stackTextOf(stack: Value): string {
  return framesOf(stack)
    .map((frame) => placeOf(frame, classOfFrame(frame)))
    .join('\n');
}

/** The first frame outside the JDK's locking code, without its package: "PriceCache.lookup:88". */
export function siteOf(stack: Value): string {
  const frame = framesOf(stack).find((candidate) => !WAITING_CODE.test(classOfFrame(candidate)));
  if (frame === undefined) return '';
  const className = classOfFrame(frame);
  return placeOf(frame, className.slice(className.lastIndexOf('.') + 1));
}
