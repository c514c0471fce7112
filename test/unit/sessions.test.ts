import { appendFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { startEngine } from '../support/engine';
import { pauseLine, pauseLines } from '../support/jvm-logs';
import { fixturePath, fixtureText, folderWith } from '../support/report';
import { contentsOf, scratchFolder } from '../support/scratch';
import { unzipped } from '../support/zip';

const GC_LOG = fixtureText('jvm/jdk21-g1-debug.log');
const LCNT_LOG = fixtureText('lcnt/periodic-cleared.log');

describe('the library', () => {
  test('looking at a file copies nothing', async () => {
    const { engine, home, open, session } = startEngine();
    await open(fixturePath('jvm/jdk21-g1-debug.log'));
    await engine.setView({ session: (await session()).id, view: { ...(await session()).view, layout: 'stacked' } });
    expect([(await session()).storage, readdirSync(home)]).toEqual(['viewing', []]);
  });

  test('a note keeps the session, privately, and it outlives its logs', async () => {
    const logs = folderWith({ 'gc.log': GC_LOG, 'lcnt.log': LCNT_LOG });
    const first = startEngine();
    await first.open(logs);
    const before = await first.figures();
    // The log is rotated away between looking and annotating.
    renameSync(join(logs, 'gc.log'), join(logs, 'gc.log.0'));
    writeFileSync(join(logs, 'gc.log'), pauseLines(2));
    await first.engine.addNote({ run: (await first.run()).id, time: 5, text: 'deploy finished' });
    await first.engine.closeSession();
    rmSync(logs, { recursive: true });

    const second = startEngine(first.home);
    const [{ path }] = await second.engine.library();
    await second.open(path);
    expect(await second.figures()).toEqual(before);
    expect(await second.session()).toMatchObject({ storage: 'saved', notes: [{ text: 'deploy finished', time: 5 }] });
    for (const entry of ['.', ...readdirSync(path, { recursive: true, encoding: 'utf8' })])
      expect(statSync(join(path, entry)).mode & 0o077).toBe(0);
  });

  test('what a live run has shown is on disk at once', async () => {
    const log = join(folderWith({ 'gc.log': pauseLines(3) }), 'gc.log');
    const live = startEngine();
    await live.engine.open({ paths: [log], follow: true, into: 'new-session' });
    appendFileSync(log, pauseLine(3));
    await expect.poll(async () => (await live.figures()).pauses.count).toBe(4);

    const reader = startEngine(live.home);
    await reader.open((await reader.engine.library())[0].path);
    expect((await reader.figures()).pauses.count).toBe(4);
    expect(await reader.run()).toMatchObject({ live: false, canFollow: false });
  });

  test('a library that cannot be written says so', async () => {
    const { engine, open, session } = startEngine(join(folderWith({ file: '' }), 'file'));
    await open(fixturePath('jvm/jdk17-zgc.log'));
    await engine.rename({ name: 'kept' });
    expect(await session()).toMatchObject({
      storage: 'failed',
      storageProblem: expect.stringContaining('cannot be written'),
    });
  });
});

describe('a portable file', () => {
  test('holds none of the service’s own output, and says how much stayed out', async () => {
    const others = [
      'login with password=hunter2',
      '1612345678',
      'Payment for hunter2: 12ms',
      'Failed to allocate order for hunter2',
      'Query hunter2 12 us',
      '[1.000s][info][arguments] java_command: Shop hunter2',
    ];
    const saved = join(scratchFolder(), 'saved.stallsight');
    const { engine, open, run } = startEngine();
    await open(
      folderWith({
        'out.log': `${others.join('\n')}\nhunter2 said ${pauseLine(0)}[2.000s][info][gc,heap] GC(1) Anything hunter2\n`,
      }),
    );
    expect(await engine.saveAs({ path: saved })).toEqual({ withheldLines: others.length });
    expect(await unzipped(saved)).not.toMatch(/hunter2|1612345678/);

    await open(saved);
    const { id, sources } = await run();
    expect(await engine.lines({ run: id, source: sources[0].id, from: 7, count: 1 })).toEqual([
      { number: 7, text: pauseLine(0).trimEnd(), unread: false },
    ]);
  });

  test('reopens with any name, notes, offset and view, also when saved over itself', async () => {
    const text = fc.string({ unit: 'binary', minLength: 1, maxLength: 40 });
    const time = fc.integer({ min: -1e6, max: 1e6 });
    const { engine, open, session, run, figures } = startEngine();
    await fc.assert(
      fc.asyncProperty(
        text,
        fc.array(fc.record({ text, time }), { maxLength: 4 }),
        time,
        async (name, notes, offsetMs) => {
          const saved = join(scratchFolder(), 'saved.stallsight');
          await open(fixturePath('jvm/jdk21-rotated'), fixturePath('lcnt/periodic-cleared.log'));
          const { id, sources } = await run();
          await engine.rename({ name });
          for (const note of notes) await engine.addNote({ run: id, ...note });
          await engine.setOffset({ run: id, source: sources[1].id, offsetMs });
          const runs = { [id]: { visible: { from: offsetMs, to: 1e7 }, selection: null, event: null } };
          await engine.setView({ session: (await session()).id, view: { ...(await session()).view, run: id, runs } });

          const snapshot = async () => ({
            ...(await session()),
            id: '',
            storage: '',
            runs: [(await run()).sources, await figures()],
          });
          const before = await snapshot();
          for (let round = 0; round < 2; round++) {
            await engine.saveAs({ path: saved });
            await open(saved);
            expect(await snapshot()).toEqual(before);
          }
        },
      ),
      { seed: 2027, numRuns: 8 },
    );
  });

  test('of format 1 still opens', async () => {
    const { open, session, engine } = startEngine();
    await open(fixturePath('sessions/version-1.stallsight'));
    const { name, notes, runs } = await session();
    expect([name, notes.map(({ text }) => text)]).toEqual(['Format 1', ['deploy finished']]);
    const { pauses, locks } = await engine.figures({ run: runs[0].id, range: null });
    expect([pauses.count, pauses.maxMs, locks.waitMs]).toEqual([13, 25.467, 6631.392]);
  });

  test('that fails to save leaves nothing behind', async () => {
    const { engine, open } = startEngine();
    await open(fixturePath('jvm/jdk17-zgc.log'));
    await expect(engine.saveAs({ path: join(scratchFolder(), 'absent/a.stallsight') })).rejects.toThrow(
      /a.stallsight cannot be written: its folder does not exist/,
    );
  });
});

describe('bad input', () => {
  test('a log that cannot be followed leaves nothing in the library', async () => {
    const { engine, home } = startEngine();
    const paths = [fixturePath('sessions/version-1.stallsight')];
    await expect(engine.open({ paths, follow: true, into: 'new-session' })).rejects.toThrow('version-1.stallsight');
    expect(contentsOf(home)).toEqual({});
  });

  test('one foreign file among logs is named and passed over', async () => {
    const { open, run } = startEngine();
    await open(folderWith({ 'gc.log': pauseLines(2), 'notes.txt': 'hello\n' }));
    expect(await run()).toMatchObject({
      sources: [{ name: 'gc.log' }],
      problems: [expect.stringMatching(/^notes.txt is not in a format/)],
    });
  });

  test('a cut gzip file gives what it holds, and says that it is cut', async () => {
    const packed = gzipSync(pauseLines(20_000));
    const { open, run, figures } = startEngine();
    await open(folderWith({ 'gc.log.gz': packed.subarray(0, packed.length / 2) }));
    expect((await figures()).pauses.count).toBeGreaterThan(9000);
    expect((await run()).problems).toEqual([expect.stringMatching(/gc.log.gz is a cut or damaged gzip file/)]);
  });

  test('the engine checks each request', async () => {
    await expect(startEngine().engine.figures({ run: '../x', range: null })).rejects.toThrow(
      /request to figures is not valid/,
    );
  });

  test('cancelling leaves the session as it was', async () => {
    const { engine, open, session } = startEngine();
    await open(fixturePath('jvm/jdk17-zgc.log'));
    const opening = open(folderWith({ 'gc.log': pauseLines(400_000) }));
    while (!(await engine.state()).task?.doneBytes) await new Promise(setImmediate);
    await engine.cancel();
    await opening;
    expect((await session()).name).toBe('jdk17-zgc.log');
  });
});

describe.each([
  ['plain', (text: string) => text],
  ['gzip', (text: string) => gzipSync(text)],
  ['UTF-16', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
])('raw lines of a %s log', (_form, encode) => {
  const lines = Array.from({ length: 70_000 }, (_, id) => (id % 30_000 === 7 ? `naïve line ${id}\n` : pauseLine(id)));

  test('are found by number, by text and as unread, also from the library', async () => {
    const { engine, open, run, session } = startEngine();
    await open(
      folderWith({
        'gc.log.0': encode(lines.slice(0, 60_000).join('')),
        'gc.log': encode(lines.slice(60_000).join('')),
      }),
    );
    const of = { run: (await run()).id, source: (await run()).sources[0].id };
    for (const kept of [false, true]) {
      if (kept) await engine.rename({ name: 'kept' });
      await expect.poll(async () => (await session()).storage).toBe(kept ? 'saved' : 'viewing');
      for (const from of [1, 1493, 52_345, 59_999, 69_999]) {
        const texts = (await engine.lines({ ...of, from, count: 4 })).map(({ text }) => `${text}\n`);
        expect(texts).toEqual(lines.slice(from - 1, from + 3));
      }
      expect((await engine.unreadLines({ ...of, from: 9, count: 10 })).map(({ text }) => text)).toEqual([
        'naïve line 30007',
        'naïve line 60007',
      ]);
      expect(await engine.search({ ...of, text: 'NAÏVE', from: 60_008, direction: 'next' })).toBe(8);
      expect(await engine.search({ ...of, text: 'gc(41234)', from: 65_000, direction: 'previous' })).toBe(41_235);
    }
  });
});

test('every example opens with evidence and nothing unread', async () => {
  const { engine, session } = startEngine();
  for (const { id, title } of await engine.examples()) {
    await engine.openExample({ id });
    const { name, runs } = await session();
    expect(name).toBe(title);
    for (const run of runs)
      expect([run.problems, run.sources.filter((source) => source.unreadLines > 0), run.axis !== null]).toEqual([
        [],
        [],
        true,
      ]);
  }
});
