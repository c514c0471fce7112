import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { HeaderField, parseChunkHeader } from '../../app/readers/jfr/chunk-header';
import { jfr } from '../../app/readers/jfr/format';
import { DiskFile } from '../../main/sources/disk-file';
import { gainsFromScanningAhead, scanAhead } from '../../main/sources/jfr/scan-ahead';
import { CLI, cliReport } from '../support/cli';
import { contentOf, read } from '../support/jfr';
import { fixturePath } from '../support/report';
import { scratchFolder } from '../support/scratch';

const SEED = 4;
const WORKER = join(dirname(CLI), 'scan-worker.js');
const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));

const fixture = (name: string): Buffer => readFileSync(fixturePath(`jfr/${name}.jfr`));
const g1 = fixture('jdk21-g1');
const secondChunk = parseChunkHeader(g1)!.size;

let files = 0;
function written(bytes: Uint8Array): string {
  const path = join(folder, `${files++}.jfr`);
  writeFileSync(path, bytes);
  return path;
}

/** Expects all that a plain reading gives, and returns how many bytes came scanned. */
async function scannedBytesOf(bytes: Buffer): Promise<number> {
  const file = await DiskFile.open(written(bytes));
  const [reading, plain] = [read(), read()];
  const [places, plainPlaces]: number[][] = [[], []];
  const reader = jfr.createReader(reading, (offset) => places.push(offset));
  let [scanned, progress] = [0, 0];
  for await (const piece of scanAhead(file, (count) => (progress += count), WORKER)) {
    if (piece.scanned) scanned += piece.length;
    reader.push(piece);
  }
  reader.endFile();
  await file.close();

  const plainReader = jfr.createReader(plain, (offset) => plainPlaces.push(offset));
  plainReader.push(bytes);
  plainReader.endFile();
  expect(contentOf(reading)).toBe(contentOf(plain));
  expect([reading.source.problems, places, progress]).toEqual([plain.source.problems, plainPlaces, bytes.length]);
  return scanned;
}

test('recordings of each JDK read alike on another thread, also at the same time', async () => {
  const recordings = ['jdk8-cms', 'jdk11-serial', 'jdk17-shenandoah', 'jdk21-g1', 'jdk25-zgc'].map(fixture);
  recordings.push(Buffer.concat(recordings));
  expect(await Promise.all(recordings.map(scannedBytesOf))).toEqual(recordings.map(({ length }) => length));
});

test.each<[string, (bytes: Buffer) => Buffer]>([
  ['is cut', (bytes) => bytes.subarray(0, secondChunk + 500)],
  ['has a damaged record', (bytes) => bytes.fill(0, secondChunk + 68, secondChunk + 200)],
  ['has no header', (bytes) => bytes.fill(0, secondChunk, secondChunk + 4)],
  ['is unfinished', (bytes) => bytes.fill(1, secondChunk + HeaderField.state, secondChunk + HeaderField.state + 1)],
])('from a chunk that %s on, the bytes come unscanned', async (_, change) => {
  expect(await scannedBytesOf(change(Buffer.from(g1)))).toBe(secondChunk);
});

test('changed bytes read alike', () =>
  fc.assert(
    fc.asyncProperty(fc.noBias(fc.nat(g1.length - 1)), fc.nat(255), async (at, byte) => {
      await scannedBytesOf(Buffer.from(g1).fill(byte, at, at + 1));
    }),
    { seed: SEED, numRuns: 40, endOnFailure: true },
  ));

test('a reading that is given up leaves nothing to the next', async () => {
  const file = await DiskFile.open(written(fixture('jdk17-shenandoah')));
  const pieces = scanAhead(file, () => {}, WORKER);
  await pieces.next();
  await pieces.return(null);
  await file.close();
  expect(await scannedBytesOf(g1)).toBe(g1.length);
});

test('the command line reads a large recording with the thread, and ends', async () => {
  // Copies of a chunk count once.
  const [small, large] = [g1, Buffer.concat(Array(600).fill(g1))].map(written);
  const gains = [];
  for (const file of await Promise.all([small, large].map((path) => DiskFile.open(path)))) {
    gains.push(await gainsFromScanningAhead(file));
    await file.close();
  }
  expect(gains).toEqual([false, availableParallelism() > 1]);
  const [once, often] = [small, large].map((path) => cliReport([path]));
  expect(often.pauses.count).toBe(14);
  expect([often.pauses, often.locks]).toEqual([once.pauses, once.locks]);
});
