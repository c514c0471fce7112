// The HotSpot readers have a shortcut for runs of expected lines. UTF-16 never takes it, so it is the reference.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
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
  (line) => `${line}\n{"level":"info"}\nWARN [main] für 5 €\r\n12:00:01 \x1b[32mINFO\x1b[0m paid`,
  (line) => `2027-01-02T12:00:01.123Z ERROR order 17 ${line}`,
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

function expectReadAlike(lines: string[]) {
  const text = `\ufeff${lines.join('\n')}`;
  expect(rowsOf([Buffer.from(text)])).toEqual(rowsOf([Buffer.from(text, 'utf16le')]));
}

test.each(logs)('%s gives the same rows in runs as line by line, whatever befalls its lines', (path) => {
  const lines = readFileSync(fixturePath(path), 'utf8').split('\n').slice(0, 1500);
  const damage = fc.array(fc.tuple(fc.nat(lines.length - 1), fc.constantFrom(...mishaps)), {
    maxLength: 30,
    size: 'max',
  });
  const readsAlike = fc.property(damage, (changes) => {
    const damaged = [...lines];
    for (const [index, mishap] of changes) damaged[index] = mishap(damaged[index]);
    expectReadAlike(damaged);
  });
  fc.assert(readsAlike, { seed: 2027, numRuns: 3 });
});

test('so does a G1 log whose detail lines change for good, or from pause to pause', () => {
  const log = gunzipSync(readFileSync(new URL('../bench/seeds/jdk8-g1.log.gz', import.meta.url)));
  const lines = log.toString().split('\n').slice(0, 1500);
  const titles = ['Parallel Time', 'Ext Root', 'Object Copy', 'Termination (', '[Other', 'Free CSet', '[Eden'];
  const change = fc.record({
    title: fc.constantFrom(...titles),
    from: fc.nat(600),
    every: fc.constantFrom(1, 2, 9),
    mishap: fc.constantFrom(...mishaps),
  });
  const readsAlike = fc.property(change, ({ title, from, every, mishap }) => {
    let seen = 0;
    const isDue = (line: string, index: number) => index >= from && line.includes(title) && seen++ % every === 0;
    expectReadAlike(lines.map((line, index) => (isDue(line, index) ? mishap(line) : line)));
    expect(seen).toBeGreaterThan(20);
  });
  fc.assert(readsAlike, { seed: 2027, numRuns: 40 });
});
