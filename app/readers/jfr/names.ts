import { siteOf, siteOutsideJdk } from '../threads/locking';
import { asNumber, asText, fieldOf, type Value } from './value';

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

export function methodNameOf(method: Value): string {
  if (typeof method !== 'object' || method === null) return 'unknown';
  // The numbers in a lambda's class differ from run to run.
  const className = classNameOf(fieldOf(method, 'type')).replace(/(?<=\$\$Lambda)[$+.].*/, '');
  return `${className}.${asText(fieldOf(method, 'name'))}`;
}

/** The decoder gives a stack as the names of its frames. */
function framesOf(stack: Value): string[] {
  return Array.isArray(stack) ? stack.map(asText) : [];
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
