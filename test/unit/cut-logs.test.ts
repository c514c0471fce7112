import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readLines } from '../../main/engine/raw-lines';
import { pauseLine } from '../support/jvm-logs';
import {
  figuresIn,
  fixturePath,
  fixtureText,
  folderWith,
  reportOf,
  reportOfText,
  withSession,
} from '../support/report';
import { zipOf } from '../support/zip';

type Files = Record<string, Buffer>;
const letters = (index: number) => String.fromCharCode(97 + Math.floor(index / 26), 97 + (index % 26));
const digits = (index: number) => String(index).padStart(2, '0');

function split(bytes: Buffer, size: number, nameOf: (index: number) => string): Files {
  const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  return Object.fromEntries(pieces.map((piece, index) => [nameOf(index), piece]));
}

async function readingOf(files: Files) {
  const report = await reportOf(folderWith(files));
  const sources = report.sources.map(({ lines, unreadLines }) => ({ lines, unreadLines }));
  return JSON.parse(
    JSON.stringify({ ...figuresIn(report), sources }, (key, value: unknown) => (key === 'sourceId' ? null : value)),
  ) as unknown;
}

const LOGS = [
  'jvm/jdk17-g1-debug.log',
  'jvm/jdk17-serial.log',
  'legacy/jdk8-cms-refs.log',
  'legacy/parallel-plain.log',
];

describe.each([...LOGS, 'openj9/gencon.xml', 'threads/jdk25.txt', 'jfr/jdk21-g1.jfr'])('%s, cut by split', (name) => {
  const bytes = readFileSync(fixturePath(name));

  test.each([
    ['xaa', 2, (index: number) => `x${letters(index)}`],
    ['gc.log.aa', 30, (index: number) => `gc.log.${letters(index)}`],
    ['gc.log.00', 7, (index: number) => `gc.log.${digits(index)}`],
    ['gc.log.9000', 93, (index: number) => `gc.log.${index < 90 ? digits(index) : 8910 + index}`],
  ])('reads as the whole from %s, in %i pieces', async (_, count, nameOf) => {
    expect(await readingOf(split(bytes, Math.ceil(bytes.length / count), nameOf))).toEqual(
      await readingOf({ whole: bytes }),
    );
  });
});

test.each(LOGS)(
  '%s reads as the whole wherever rotation cuts a line of it',
  async (name) => {
    const bytes = readFileSync(fixturePath(name));
    const whole = await readingOf({ whole: bytes });
    const from = bytes.lastIndexOf('\n', bytes.toString('latin1').search(/Pause Full.*ms|Full GC|$/) - 2) + 1;
    for (let cut = from; cut <= bytes.indexOf('\n', from); cut++) {
      const [older, newer] = [bytes.subarray(0, cut), bytes.subarray(cut)];
      const files: Files =
        cut % 4 ? { 'gc.log': newer, 'gc.log.1': older } : { 'gc.log.0': older, 'gc.log.1.gz': gzipSync(newer) };
      expect(await readingOf(files), `at ${cut - from}`).toEqual(whole);
    }
  },
  60_000,
);

test('pieces read the same from a zip, from one gzip file, and each in its own', async () => {
  const bytes = readFileSync(fixturePath(LOGS[0]));
  const named = (index: number) => `gc.log.${digits(index)}`;
  const packed = Object.entries(split(bytes, 9001, named)).map(([name, piece]) => [`${name}.gz`, gzipSync(piece)]);
  const whole = await readingOf({ whole: bytes });
  expect(await readingOf({ 'all.zip': await zipOf(split(bytes, 9001, named)) })).toEqual(whole);
  expect(await readingOf(split(gzipSync(bytes), 1000, (index) => `gc.log.gz.${letters(index)}`))).toEqual(whole);
  expect(await readingOf(Object.fromEntries(packed) as Files)).toEqual(whole);
});

test('the lines of pieces are those of the whole, however far in', async () => {
  const lines = Array.from({ length: 30_000 }, (_, id) => pauseLine(id));
  const folder = folderWith(split(Buffer.from(lines.join('')), 700_001, (index) => `x${letters(index)}`));
  await withSession([folder], async ({ runs: [{ sources }] }) => {
    const shown = await readLines(sources[0], 15_001, 15_000);
    expect(shown.map(({ text }) => `${text}\n`)).toEqual(lines.slice(15_000));
  });
});

describe('files that were not cut from each other stay apart', () => {
  const text = (from: number, to: number) =>
    Array.from({ length: to - from }, (_, at) => pauseLine(from + at)).join('');
  const bare = (log: string) => log.replace(/^\S+ /gm, '');

  test.each([
    ['lacks only its line ending', text(0, 5).trimEnd(), text(5, 9), 9],
    ['does so without stamps', bare(text(0, 5)).trimEnd(), bare(text(5, 9)), 9],
    [
      'is of a JVM that was killed in a line',
      text(0, 5).slice(0, -30),
      `[0.004s][info][gc] Using G1\n${text(0, 4).replaceAll('1.5', '2.5')}`,
      8,
    ],
    ['lacks its line ending before a service’s words', text(0, 5).trimEnd(), `Starting\n${text(5, 9)}`, 9],
    [
      'does so after its only full collection',
      `${text(0, 4)}[5.000s][info][gc] GC(4) Pause Full (System.gc()) 9M->1M(20M) 80.000ms`,
      `12:00:01 INFO up\n${text(5, 9)}`,
      9,
    ],
    [
      'is of a JVM that was killed in a stamp',
      `${text(0, 5)}[6.0`,
      `[0.003s][info][gc,init] CardTable entry size: 512\n${text(0, 4).replaceAll('1.5', '2.5')}`,
      9,
    ],
  ])('where the first %s', async (_, older, newer, count) => {
    const { pauses, sources } = await reportOf(folderWith({ 'gc.log.0': older, 'gc.log': newer }));
    expect([pauses.count, sources[0].files]).toEqual([count, ['gc.log.0', 'gc.log']]);
  });

  test('where a piece between them is missing', async () => {
    const { pauses } = await reportOf(
      folderWith({ 'gc.log.00': text(0, 5).slice(0, -7), 'gc.log.02': `99.000ms\n${text(9, 12)}` }),
    );
    expect(pauses).toMatchObject({ count: 7, maxMs: 1.5 });
  });

  test('where they merely have one size and numbers', async () => {
    const log = text(0, 5).trimEnd();
    expect((await reportOf(folderWith({ node01: log, node02: log, node03: log }))).sources).toHaveLength(3);
  });

  const inDocker = (log: string) =>
    log.replace(
      /.*\n/g,
      (line) => `${JSON.stringify({ log: line, stream: 'stdout', time: '2027-01-02T14:44:08Z' })}\n`,
    );

  test.each([
    ['three JDKs', [LOGS[0], 'jvm/jdk25-zgc-small-heap.log', LOGS[2]].map(fixtureText)],
    ['three containers', [100, 200, 300].map((from) => inDocker(text(from, from + 50)))],
  ])('where the logs of %s were cut to one size, wherever in a line that falls', async (_, logs) => {
    for (let size = 3000; size < 3120; size += 3) {
      const folder = folderWith(Object.fromEntries(logs.map((log, at) => [`node0${at + 1}`, log.slice(0, size)])));
      const { sources } = await reportOf(folder);
      expect(
        sources.map(({ name }) => name),
        `at ${size}`,
      ).toEqual(['node01', 'node02', 'node03']);
    }
  });

  test.each([
    ['a log without its last line ending', Buffer.from(text(100, 190).trimEnd())],
    ['a recording', readFileSync(fixturePath('jfr/jdk21-g1.jfr'))],
    ['a packed log', gzipSync(fixtureText(LOGS[0]))],
  ])('where %s and a shorter log merely have the names of pieces', async (_, first) => {
    const { sources } = await reportOf(folderWith({ 'host-aa': first, 'host-ab': text(0, 5) }));
    expect(sources.map(({ name }) => name)).toEqual(['host-aa', 'host-ab']);
  });
});

describe('lives with the same load, in a set without a wall clock whose dates are lost', () => {
  const lines = fixtureText('jvm/jdk25-zgc-small-heap.log').split(/(?<=\n)/);

  /** As a JVM rotates, for lives of so many lines. The oldest file comes first. */
  function rotated(lives: number[], fileSize: number, fileCount: number): [string, string][] {
    const files: string[] = [];
    lives.forEach((length, life) => {
      files.push('');
      for (const line of lines.slice(0, length)) {
        if (files[files.length - 1].length >= fileSize) files.push('');
        files[files.length - 1] += line.replace(/\dms$/m, `${life}ms`);
      }
    });
    return files
      .map((text, index): [string, string] => [
        index < files.length - 1 ? `gc.log.${index % fileCount}` : 'gc.log',
        text,
      ])
      .slice(-fileCount - 1);
  }

  test.each([
    [[700, 500], 20_000, 9],
    [[400, 800, 600], 25_000, 9],
    [[800, 500], 15_000, 7],
    [[600, 300, 450], 12_000, 8],
  ])('of %j lines, in files of %i bytes that wrap after %i, stay apart', async (lives, fileSize, fileCount) => {
    const files = rotated(lives, fileSize, fileCount);
    const folder = folderWith(Object.fromEntries(files));
    const byName = files.map(([name]) => name).sort();
    for (const copied of [byName, byName.toReversed()]) {
      copied.forEach((name, age) => utimesSync(join(folder, name), age, age));
      const report = await reportOf(folder);
      expect(report.sources[0].files).toEqual(files.map(([name]) => name));
      expect(report.pauses).toEqual((await reportOfText(files.map(([, text]) => text).join(''))).pauses);
    }
  });
});

test('a life stays whole where its GC ids lag or skip from one file to the next', async () => {
  const banner = '[0.004s][info][gc] Using G1\n';
  const first = banner + [0, 1, 2, 3].map(pauseLine).join('');
  for (const next of [`[4.500s][info][gc] GC(1) Concurrent Mark Cycle 1.000ms\n${pauseLine(4)}`, pauseLine(6)]) {
    const files = { 'gc.log': banner, 'gc.log.1': next, 'gc.log.0': first };
    expect((await reportOf(folderWith(files))).sources[0].files).toEqual(['gc.log.0', 'gc.log.1', 'gc.log']);
  }
});

describe('two lives alike, the later in two files', () => {
  const life = (from: number, to: number) =>
    (from > 0 ? '' : '[0.004s][info][gc] Using G1\n') +
    Array.from({ length: to - from }, (_, at) => pauseLine(from + at)).join('');
  const legacyLife = (from: number, to: number) =>
    (from > 0 ? '' : 'OpenJDK 64-Bit Server VM (25.472-b08) for linux-amd64 JRE (1.8.0_472-b08)\n') +
    Array.from(
      { length: to - from },
      (_, at) => `${from + at + 1}.000: [GC (Allocation Failure)  4096K->1266K(15872K), 0.0012509 secs]\n`,
    ).join('');

  test.each([
    ['are a JVM’s latest files, copied without their dates', life, 5, [1, 2, 0]],
    ['count up from 1, and have their dates', life, 1, [0, 1, 2]],
    ['do so in JDK 8', legacyLife, 1, [0, 1, 2]],
  ])('keep their order where they %s', async (_, textOf, number, dates) => {
    const names = [`gc.log.${number}`, `gc.log.${number + 1}`, 'gc.log'];
    const folder = folderWith({ [names[0]]: textOf(0, 4), [names[1]]: textOf(0, 4), [names[2]]: textOf(4, 6) });
    names.forEach((name, at) => utimesSync(join(folder, name), dates[at], dates[at]));
    expect((await reportOf(folder)).sources[0].files).toEqual(names);
  });
});
