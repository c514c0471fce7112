import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeTerm, encodeTerm, TERM_LIMITS, TermError, tuple, type Term } from '../../app/readers/beam/terms';
import { lacksErlang } from '../support/beam';

const SEEDED = { seed: 2027, numRuns: 500 };

const { term: anyTerm } = fc.letrec<{ term: Term }>((tie) => ({
  term: fc.oneof(
    { maxDepth: 4 },
    fc.maxSafeInteger(),
    fc.double({ noNaN: true, noInteger: true, noDefaultInfinity: true }),
    fc.bigInt({ min: 2n ** 60n, max: 2n ** 200n }),
    fc.string({ unit: 'grapheme' }),
    fc.uint8Array(),
    fc.array(tie('term')),
    fc.array(tie('term')).map((items) => tuple(...items)),
    fc.array(fc.tuple(fc.string(), tie('term'))).map((pairs) => new Map(pairs)),
  ),
}));

test.skipIf(lacksErlang)(`reads what Erlang writes ${lacksErlang}`, () => {
  const source = `{ok, -1, 300, -(1 bsl 70), 1.5, "hi", <<1>>, #{a => []}, c:pid(0, 85, 0), make_ref(), fun lists:sum/1, fun() -> 1 end, [a | b], <<1:3>>}`;
  const printed = execFileSync('erl', [
    '-noshell',
    '-eval',
    `io:put_chars(base64:encode(term_to_binary(${source}))), halt().`,
  ]);
  const opaque = ['<0.85.0>', '#Ref', '#Fun', '#Fun', '#ImproperList', '#Bits'].map((text) => ({ text }));
  expect(decodeTerm(Uint8Array.from(Buffer.from(printed.toString(), 'base64')))).toMatchObject({
    items: ['ok', -1, 300, -(2n ** 70n), 1.5, [104, 105], Uint8Array.of(1), new Map([['a', []]]), ...opaque],
  });
});

test('reads back what it writes', () => {
  fc.assert(
    fc.property(anyTerm, (term) => void expect(decodeTerm(encodeTerm(term))).toEqual(term)),
    SEEDED,
  );
});

test('refuses terms beyond its limits by name', () => {
  const nested = Uint8Array.from([131, ...Array.from({ length: 100_000 }, () => [104, 1]).flat(), 106]);
  expect(() => decodeTerm(nested)).toThrow('nested more than 200 deep');
  expect(() => decodeTerm(Uint8Array.of(131, 108, 255, 255, 255, 255, 106))).toThrow('is cut short');
  expect(() => decodeTerm(Uint8Array.of(131, 111, 0, 16, 0, 0, 0))).toThrow('an integer of more than');
  expect(() => decodeTerm(Uint8Array.of(131, 80, 255, 255, 255, 255))).toThrow('compressed');
  expect(() => decodeTerm(encodeTerm([1, 2, 3]), { ...TERM_LIMITS, terms: 3 })).toThrow('more than 3 terms');
  expect(() => decodeTerm(encodeTerm([1, 2, 3]), { ...TERM_LIMITS, bytes: 8 })).toThrow('more than 8 bytes');
});

test('fails on damaged bytes in no other way than by saying so', () => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.integer({ min: 70, max: 120 }))), {
    maxLength: 4,
  });
  const property = fc.property(anyTerm, damage, fc.nat(3), (term, changes, cut) => {
    const bytes = encodeTerm(term);
    for (const [at, value] of changes) bytes[at % bytes.length] = value;
    try {
      decodeTerm(bytes.subarray(0, bytes.length - cut));
    } catch (error) {
      expect(error).toBeInstanceOf(TermError);
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 3000 });
});
