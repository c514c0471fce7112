import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { build } from 'vite';
import { describe, expect, test } from 'vitest';
import { Library } from '../../main/sessions/library';
import { RecordedFile } from '../../main/sessions/recorded-file';
import { replaceFile } from '../../main/sessions/replace-file';
import { Dice } from '../fuzz/mutate';
import { CLI } from '../support/cli';
import { pauseLines } from '../support/jvm-logs';
import { fixturePath, folderWith, reportOf, withSession } from '../support/report';
import { contentsOf, scratchFolder } from '../support/scratch';
import { exited } from '../support/vms';

const EARLIER = fixturePath('sessions/version-1.stallsight');

const reopened = (path: string) =>
  withSession([path], ({ runs, notes }) => ({ ...runs[0].report(null), notes: notes.length }));

/** Bundled, a process starts ten times sooner. */
async function bundleVictim(): Promise<string> {
  const outDir = scratchFolder();
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: {
      ssr: join(import.meta.dirname, '../support/victim.ts'),
      outDir,
      rolldownOptions: { output: { entryFileNames: 'victim.mjs', codeSplitting: false } },
    },
  });
  return join(outDir, 'victim.mjs');
}

test('100 random kills lose nothing that was shown, and leave no damage or litter', { timeout: 600_000 }, async () => {
  const victim = await bundleVictim();
  const caught = { writing: 0, saving: 0 };

  async function killOne(seed: number) {
    const dice = new Dice(seed);
    // The NULs bring the first block to where it is compressed during catching up, or soon after.
    const padding = '\0'.repeat(dice.pick([0, (4 << 20) - 40_000, 4 << 20]));
    const [logs, home, sent] = [folderWith({ 'gc.log': pauseLines(200) + padding }), scratchFolder(), scratchFolder()];
    const saved = join(sent, 'saved.stallsight');
    copyFileSync(EARLIER, saved);
    const child = spawn(
      process.execPath,
      [victim, dice.pick(['record', 'record', 'keep']), home, join(logs, 'gc.log'), saved],
      {
        stdio: ['ignore', 'pipe', 'inherit'],
      },
    );
    const shown = { pauses: 0, notes: 0, savedNotes: 0, savedPauses: 0 };
    let linesToLive = dice.below(7);
    for await (const line of createInterface(child.stdout)) {
      Object.assign(shown, JSON.parse(line));
      if (linesToLive-- === 0) setTimeout(() => child.kill('SIGKILL'), dice.below(dice.pick([4, 40])));
    }
    await exited(child);
    const about = `seed ${seed}`;
    expect(child.signalCode, about).toBe('SIGKILL');
    caught.writing += Number(Object.keys(contentsOf(home)).some((name) => name.endsWith('.tmp')));
    caught.saving += readdirSync(sent).length - 1;

    const entries = await new Library(home).list();
    if (shown.pauses + shown.notes > 0) expect(entries, about).toHaveLength(1);
    for (const { path, ...entry } of entries) {
      expect(entry, about).toMatchObject({ problem: null, held: null, recording: false });
      const { pauses, notes, warnings } = await reopened(path);
      expect(pauses.count ?? 0, about).toBeGreaterThanOrEqual(shown.pauses);
      expect(pauses.totalMs ?? 0, about).toBe((pauses.count ?? 0) * 1.5);
      expect(notes, about).toBeGreaterThanOrEqual(shown.notes);
      if (shown.pauses > 0) expect(warnings, about).toEqual([]);
    }
    if (shown.savedNotes > 0 || !readFileSync(saved).equals(readFileSync(EARLIER))) {
      const { pauses, notes, warnings } = await reopened(saved);
      expect([pauses.count! >= Math.max(200, shown.savedPauses), notes >= shown.savedNotes, warnings], about).toEqual([
        true,
        true,
        [],
      ]);
    }

    expect(Object.keys(contentsOf(home)).length > 0, about).toBe(entries.length > 0);
    await replaceFile(saved, ['the next save']);
    const litter = Object.keys(contentsOf(home)).filter((name) => /\.(?:tmp|hold)$/.test(name));
    expect([readdirSync(sent), litter], about).toEqual([['saved.stallsight'], []]);
    for (const folder of [logs, home]) rmSync(folder, { recursive: true });
  }

  const seeds = Array.from({ length: 100 }, (_, seed) => seed).values();
  await Promise.all(
    [1, 2, 3].map(async () => {
      for (const seed of seeds) await killOne(seed);
    }),
  );
  expect(caught.saving + caught.writing).toBeGreaterThan(0);
});

/** A limit on the size of files makes writes short and then fail, as a full disk does, and needs no privilege. */
describe('a full disk', () => {
  const limited = (kibibytes: number, ...args: string[]) => [
    '-c',
    `ulimit -f ${kibibytes}; exec "$@"`,
    '-',
    process.execPath,
    ...args,
  ];

  test('stops a recording with its cause, and what was shown reopens', async () => {
    const [home, log] = [scratchFolder(), join(folderWith({ 'gc.log': pauseLines(100) }), 'gc.log')];
    const watch = spawn('bash', limited(64, CLI, 'watch', log, '--json'), {
      env: { ...process.env, STALLSIGHT_HOME: home },
    });
    const stderr = text(watch.stderr);
    await once(watch.stdout, 'data');
    appendFileSync(log, pauseLines(2000).slice(pauseLines(100).length));
    const last = JSON.parse((await text(watch.stdout)).trim().split('\n').at(-1)!).runs[0];
    await exited(watch);

    expect([watch.exitCode, await stderr]).toEqual([
      2,
      expect.stringContaining('cannot be written: the limit on the size'),
    ]);
    const [{ path }] = await new Library(home).list();
    const { pauses, sources } = await reportOf(path);
    expect([pauses.count, sources[0].unreadLines]).toEqual([last.pauses.count, 0]);
    expect(pauses.count).toBeGreaterThanOrEqual(100);
  });

  test('fails a save with its cause, and leaves the earlier file whole', () => {
    const folder = folderWith({ 'saved.stallsight': readFileSync(EARLIER) });
    const before = contentsOf(folder);
    const args = ['report', fixturePath('jvm/jdk21-g1-debug.log'), '--save', join(folder, 'saved.stallsight')];
    const { status, stderr } = spawnSync('bash', limited(4, CLI, ...args), { encoding: 'utf8' });
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/^stallsight: .*saved.stallsight cannot be written: .*\n$/),
    ]);
    expect(contentsOf(folder)).toEqual(before);
  });

  test('leaves a block plain when it cannot be compressed', async () => {
    const folder = scratchFolder();
    const file = new RecordedFile(folder, 'gc.log');
    await file.append(Buffer.from('kept'));
    mkdirSync(join(folder, '000000000000000.gz'));
    await file.close();
    expect(await text(file.read())).toBe('kept');
  });

  test('never leaves half a manifest', async () => {
    const home = scratchFolder();
    const env = { ...process.env, STALLSIGHT_HOME: home };
    spawnSync(process.execPath, [CLI, 'watch', fixturePath('jvm/jdk17-zgc.log'), '--for', '0s'], { env });
    const before = contentsOf(home);
    const rename = limited(1, CLI, 'sessions', 'rename', 'jdk17-zgc.log', 'é'.repeat(500));
    expect(spawnSync('bash', rename, { env, encoding: 'utf8' })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('cannot be written'),
    });
    expect(contentsOf(home)).toEqual(before);
  });
});
