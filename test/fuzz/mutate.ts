import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export class Dice {
  private readonly generator;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
    // Neighbouring seeds begin alike.
    this.generator.jump();
  }

  below(limit: number): number {
    return uniformInt(this.generator, 0, Math.max(0, limit - 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }
}

// prettier-ignore
const NUMBERS = ['0', '-1', '1', '99', '65536', '99999999', '2147483648', '4294967295', '9007199254740993', '1e308', '9'.repeat(400), 'NaN', ''];
const WORDS = [
  '__proto__',
  'constructor',
  'toString',
  'null',
  '[]',
  '{}',
  '""',
  '\u{1F4A5}',
  '\x1b[2J',
  'x'.repeat(5000),
];
const RUNS = [' ', '0', '[', '{', '(', '<', '"', "'", ',', '.', '\\', '\t', 'a', 'a.', '1,', '1 ', '> ', '[]', '\0'];
const BYTES = [
  '\0',
  '\x01',
  '\x7f',
  '\x80',
  '\xff',
  '\xff\xff\xff\x7f',
  '\xff'.repeat(9),
  '\0\0\0\0',
  '\x7f\xff\xff\xff',
];

/** Bytes are held as Latin-1 text, so that one set of mutations serves text and binary formats. */
type Mutation = (bytes: string, dice: Dice, other: string) => string;

const splice = (bytes: string, at: number, length: number, text: string) =>
  bytes.slice(0, at) + text + bytes.slice(at + length);

function replacing(pattern: RegExp, replace: (found: string, dice: Dice) => string): Mutation {
  return (bytes, dice) => {
    const found = dice.pick([...bytes.matchAll(pattern)]);
    return found ? splice(bytes, found.index, found[0].length, replace(found[0], dice)) : bytes;
  };
}

const overwrite: Mutation = (bytes, dice) => {
  const text = dice.below(2) ? dice.pick(BYTES) : String.fromCharCode(dice.below(256));
  // Headers are small, and decide much.
  return splice(bytes, dice.below(dice.below(8) ? bytes.length : 80), text.length, text);
};
const number = replacing(/\d+/g, (_, dice) => dice.pick(NUMBERS));
const cut: Mutation = (bytes, dice) => bytes.slice(0, dice.below(bytes.length));
const behead: Mutation = (bytes, dice) => bytes.slice(dice.below(bytes.length));
const graft: Mutation = (bytes, dice, other) =>
  splice(bytes, dice.below(bytes.length), dice.below(200), other.slice(dice.below(other.length)).slice(0, 2000));
const copy: Mutation = (bytes, dice) => {
  const text = bytes.slice(dice.below(bytes.length)).slice(0, dice.below(40));
  return splice(bytes, dice.below(bytes.length), text.length, text);
};

const BINARY = [overwrite, overwrite, overwrite, overwrite, overwrite, overwrite, copy, copy, cut, graft];
const TEXT: Mutation[] = [
  ...[number, number, number, number, overwrite, cut, behead, graft, copy],
  replacing(/[a-z_]+/gi, (_, dice) => dice.pick(WORDS)),
  replacing(/[^\w\s]/g, () => ''),
  replacing(/.*\n/g, () => ''),
  replacing(/\n/g, () => ''),
  replacing(/.*\n/g, (line, dice) => line.repeat(Math.min(dice.pick([2, 3, 5000]), Math.ceil(1e6 / line.length)))),
  // Long runs find the patterns that backtrack, and the parsers that recurse.
  replacing(
    /\w+|\W/g,
    (token, dice) => token + dice.pick([token.slice(0, 4), ...RUNS]).repeat(dice.pick([3000, 15_000, 150_000])),
  ),
  // The same field of every line, which no check against neighbours catches.
  (bytes, dice) => {
    const [field, value] = [dice.below(12), dice.pick(NUMBERS)];
    return bytes.replace(/.+/g, (line) => {
      let index = 0;
      return line.replace(/\d+/g, (digits) => (index++ === field ? value : digits));
    });
  },
  (bytes, dice) => {
    const lines = bytes.split('\n');
    lines.splice(dice.below(lines.length), 0, ...lines.splice(dice.below(lines.length), 1 + dice.below(20)));
    return lines.join('\n');
  },
];

export function mutated(sample: Buffer, other: Buffer, dice: Dice): Buffer {
  const mutations = sample.subarray(0, 200).includes(0) ? BINARY : TEXT;
  let bytes = sample.toString('latin1');
  for (let count = dice.pick([1, 1, 2, 3, 8]); count > 0; count--)
    bytes = dice.pick(mutations)(bytes, dice, other.toString('latin1'));
  return Buffer.from(bytes, 'latin1');
}

const VALUES = [null, true, 0, -1, 0.5, 1e308, '', 'other-id', '../../outside', 'constructor', 'x'.repeat(600), [], {}];

/** Valid JSON in which one value is missing, doubled or of another kind. */
export function mutatedJson(json: string, dice: Dice): string {
  const root = JSON.parse(json);
  const places: [Record<string, unknown>, string][] = [];
  JSON.stringify(root, function (key, value) {
    if (key !== '') places.push([this, key]);
    return value;
  });
  const [holder, key] = dice.pick(places);
  if (Array.isArray(holder) && dice.below(2))
    holder.splice(Number(key), 1, ...dice.pick([[], [holder[Number(key)], holder[Number(key)]]]));
  else holder[key] = dice.pick([undefined, ...VALUES]);
  return JSON.stringify(root);
}
