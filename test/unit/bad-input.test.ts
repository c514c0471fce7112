import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { SESSION_VERSION } from '../../app/session/layout';
import type { Manifest } from '../../app/session/manifest';
import { Dice } from '../fuzz/mutate';
import { CLI } from '../support/cli';
import { startEngine } from '../support/engine';
import { pauseLine, pauseLines } from '../support/jvm-logs';
import { fixturePath, folderWith, reportOf } from '../support/report';
import { scratchFolder } from '../support/scratch';
import { filesInZip, zipOf } from '../support/zip';

const GOOD = fixturePath('jvm/jdk17-zgc.log');
const SESSION = fixturePath('sessions/version-1.stallsight');
const MEBIBYTE = 1 << 20;

/** Gzip members may follow each other, which makes a large file at no cost. */
const bomb = (filler: string, mebibytes: number) =>
  Buffer.concat(Array(mebibytes / 8).fill(gzipSync(Buffer.alloc(8 * MEBIBYTE, filler))));

const replaced = (bytes: Buffer, from: string, to: string) =>
  Buffer.from(bytes.toString('latin1').replaceAll(from, to), 'latin1');

async function sessionWith(change: (files: Record<string, string | Buffer>, manifest: Manifest) => void) {
  const files: Record<string, string | Buffer> = await filesInZip(SESSION);
  const manifest = JSON.parse(files['stallsight.json'].toString());
  change(files, manifest);
  return zipOf({ ...files, 'stallsight.json': JSON.stringify(manifest) });
}

function noise() {
  const dice = new Dice(1);
  return Uint8Array.from({ length: 50_000 }, () => dice.below(256));
}

const BOMB = /unpacks to more than 200 times its size/;
const INPUTS = {
  'an empty file': [() => '', /is empty|held nothing/],
  noise: [noise, /is not in a format/],
  prose: [() => 'Dear colleagues,\nthe service is slow.\n', /is not in a format that Stallsight knows/],
  'a 200 MB line': [() => Buffer.alloc(200e6, 'x'), /is not in a format/],
  'a tar archive': [
    () => gzipSync(`${'gc.log'.padEnd(257, '\0')}ustar`.padEnd(512, '\0') + pauseLines(3)),
    /is a tar archive/,
  ],
  'a cut session': [() => readFileSync(SESSION).subarray(0, 9000), /is a cut or damaged zip file/],
  'a newer session': [
    () => zipOf({ 'stallsight.json': `{"version":${SESSION_VERSION + 1}}` }),
    /was saved by a newer Stallsight \(session format \d/,
  ],
  'a damaged session': [() => zipOf({ 'stallsight.json': '{"version":1}' }), /is a damaged session/],
  'a manifest nested without end': [() => zipOf({ 'stallsight.json': '['.repeat(1e6) }), /is a damaged session/],
  'a manifest of 17 MB': [() => zipOf({ 'stallsight.json': ' '.repeat(17e6) }), /stallsight.json is over 16/],
  'a session that names one source twice': [
    () => sessionWith((_, { runs }) => runs[1].sources.push(runs[0].sources[0])),
    /an id is used twice/,
  ],
  'a gzip file without end': [() => bomb('a\n', 16_384), BOMB],
  'many small gzip files in a zip file': [
    () => {
      const small = bomb('x', 64);
      return zipOf(Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`bad.log.${index}.gz`, small])));
    },
    BOMB,
  ],
  'a session without end': [
    () =>
      sessionWith(
        (files, { runs }) => (files[`evidence/${runs[0].sources[0].id}/0`] = Buffer.alloc(140 * MEBIBYTE, 'x')),
      ),
    BOMB,
  ],
  'a gzip file in a gzip file': [() => gzipSync(gzipSync(pauseLines(3))), /is an archive inside an archive/],
  'a zip file in a zip file': [
    async () => zipOf({ 'bad.log': await zipOf({ 'gc.log': pauseLines(3) }) }),
    /is an archive inside an archive/,
  ],
  'a zip file that climbs out': [
    async () => replaced(await zipOf({ 'aa/gc.log': pauseLines(3) }), 'aa/', '../'),
    /names a path outside itself: \.\.\/gc.log/,
  ],
  'a zip file with an absolute path': [
    async () => replaced(await zipOf({ 'aa/gc.log': pauseLines(3) }), 'aa/', '/a/'),
    /names a path outside itself: \/a\/gc.log/,
  ],
  'a zip file that fails its checksum': [
    async () => {
      const zip = await zipOf({ 'gc.log': pauseLines(3) });
      zip[zip.lastIndexOf('PK\x01\x02') + 16] ^= 1;
      return zip;
    },
    /gc.log fails its checksum/,
  ],
  'terms nested too deep': [
    () => Buffer.from(`\x83h\x02k\x00\x031.0${'h\x01'.repeat(100_000)}j`, 'latin1'),
    /holds a term nested more than 200 deep/,
  ],
} satisfies Record<string, [() => unknown, RegExp]>;
type Kind = keyof typeof INPUTS;

const written = new Map<Kind, string>();

async function pathOf(kind: Kind): Promise<string> {
  if (!written.has(kind)) written.set(kind, join(folderWith({ 'bad.log': await INPUTS[kind][0]() }), 'bad.log'));
  return written.get(kind)!;
}

test.each(Object.keys(INPUTS) as Kind[])('the window is told of %s by name, and keeps its session', async (kind) => {
  const { engine, open, session } = startEngine();
  await open(GOOD);
  const shown = async () => (await session()).runs.map(({ id, sources }) => ({ id, sources }));
  const before = await shown();
  const destinations = ['new-session', 'new-run', { run: before[0].id }] as const;
  for (const into of kind === 'prose' || kind === 'a cut session' ? destinations : destinations.slice(0, 1)) {
    const opening = engine.open({ paths: [await pathOf(kind)], follow: false, into });
    await expect(opening).rejects.toThrow(INPUTS[kind][1]);
    await expect(opening).rejects.toThrow('bad.log');
    expect(await shown()).toEqual(before);
  }
});

const COMMANDS = {
  report: (path: string) => ['report', path],
  watch: (path: string) => ['watch', path, '--for', '0s'],
  compare: (path: string) => ['compare', '--baseline', GOOD, '--candidate', path],
  fleet: (path: string) => ['fleet', path, path],
  export: (path: string) => ['export', path, '--format', 'trace', '--out', 'trace.json'],
};

describe.concurrent.each(Object.keys(COMMANDS) as (keyof typeof COMMANDS)[])('%s', (command) => {
  const kinds: Kind[] = ['prose', 'a gzip file without end'];
  test.for(command === 'report' ? ([...kinds, 'a cut session', 'a 200 MB line'] as const) : kinds)(
    'ends with status 2 for %s, in a heap of 128 MB, and writes nothing',
    async (kind, { expect }) => {
      const cwd = scratchFolder();
      const args = ['--max-old-space-size=128', CLI, ...COMMANDS[command](await pathOf(kind))];
      const env = { ...process.env, STALLSIGHT_HOME: scratchFolder() };
      const [status, stderr] = await new Promise<[unknown, string]>((resolve) =>
        execFile(process.execPath, args, { cwd, env }, (error, _, stderr) => resolve([error?.code, stderr])),
      );
      expect([status, readdirSync(cwd)], stderr).toEqual([2, []]);
      expect(stderr).toMatch(/^stallsight: .*bad\.log /m);
      expect(stderr).not.toMatch(/^(?:stallsight: )? +at /m);
      if (command !== 'watch') expect(stderr).toMatch(INPUTS[kind][1]);
    },
  );
});

describe('real input stays within the limits:', () => {
  test('a packed log behind the NULs that copying and truncating leave', async () => {
    const log = Buffer.concat([bomb('\0', 256), gzipSync(pauseLines(3))]);
    expect((await reportOf(folderWith({ 'gc.log.gz': log }))).pauses.count).toBe(3);
  });

  test('a large log that shrinks a hundredfold', async () => {
    const dice = new Dice(1);
    const line = () => `${dice.below(1e9)} ${'retrying '.repeat(270)}\n`;
    const member = gzipSync(Array.from({ length: 3500 }, line).join(''));
    expect(member.length).toBeLessThan((8 * MEBIBYTE) / 100);
    const log = Buffer.concat([...Array(18).fill(member), gzipSync(pauseLine(0))]);
    expect((await reportOf(folderWith({ 'gc.log.gz': log }))).pauses.count).toBe(1);
  });
});
