// The HotSpot readers have a shortcut for runs of expected lines. Small chunks never take it, so they are the reference.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixturePath } from '../support/report';
import { cutAt, rowsOf } from '../support/rows';
import { samples } from '../support/samples';

const SMALL_CHUNK = 4000;
const logs = samples.filter((path) => /^(?:jvm|legacy|task-queues)\/.*\.log$/.test(path));

const mishaps: ((line: string) => string)[] = [
  () => '',
  (line) => `${line}\r`,
  (line) => `${line}  \t`,
  (line) => `${line} and more`,
  (line) => `${line}7`,
  (line) => `${line}\n${line}`,
  (line) => `${line}\n12:00:01 INFO order 17 was paid`,
  (line) => line.slice(0, line.length / 2),
  (line) => line.replace('] ', ']'),
  (line) => line.replace(/\d+(?=\D*$)/, '12345'),
  (line) => `\x1b[32m${line}\x1b[0m`,
  (line) => `\0\0${line}`,
];

test.each(logs)('%s gives the same rows in runs as line by line, whatever befalls its lines', (path) => {
  const lines = readFileSync(fixturePath(path), 'utf8').split('\n').slice(0, 1500);
  const damage = fc.array(fc.tuple(fc.nat(lines.length - 1), fc.constantFrom(...mishaps)), {
    maxLength: 30,
    size: 'max',
  });
  const readsAlike = fc.property(damage, (changes) => {
    const damaged = [...lines];
    for (const [index, mishap] of changes) damaged[index] = mishap(damaged[index]);
    const bytes = Buffer.from(damaged.join('\n'));
    const cuts = Array.from({ length: bytes.length / SMALL_CHUNK }, (_, index) => (index + 1) * SMALL_CHUNK);
    expect(rowsOf([bytes])).toEqual(rowsOf(cutAt(bytes, cuts)));
  });
  fc.assert(readsAlike, { seed: 2027, numRuns: 3 });
});
