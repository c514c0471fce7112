// The HotSpot readers have a shortcut for runs of expected lines. UTF-16 never takes it, so it is the reference.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixturePath } from '../support/report';
import { rowsOf } from '../support/rows';
import { samples } from '../support/samples';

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
  (line) => `${line} für 5 €`,
  (line) => line.replace(/\d/, ''),
  (line) => line.replace(/\d/, 'x'),
  (line) => line.replace(/\.(\d)/, '$1.'),
  (line) => line.replace(/\[gc[\w,]*/, '[os'),
  (line) => line.replace(/\[gc[\w, ]*\]/, ''),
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
    // The first piece of a file is always read as text.
    const text = `\ufeff${damaged.join('\n')}`;
    const bytes = Buffer.from(text);
    expect(rowsOf([bytes.subarray(0, 100), bytes.subarray(100)])).toEqual(rowsOf([Buffer.from(text, 'utf16le')]));
  });
  fc.assert(readsAlike, { seed: 2027, numRuns: 3 });
});
