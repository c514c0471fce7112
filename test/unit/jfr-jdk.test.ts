import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { continuationOf, parseChunkHeader, type ChunkHeader } from '../../app/readers/jfr/chunk-header';
import { contentOf, eventsByJdk, isInOrder, print, read, redact, rowsOf, totalsByJdk, totalsOf } from '../support/jfr';
import { fixturePath } from '../support/report';
import { scratchFolder } from '../support/scratch';
import { exited, lacksJdk, startJvm } from '../support/vms';

const SETTINGS = join(import.meta.dirname, '../fixtures/jfr/settings.jfc');
const SECRETS = ['environment-hunter2', 'property-hunter2', 'argument-hunter2'];
const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name: string, bytes: Uint8Array): string {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}

function expectRedactedAlike(...files: Uint8Array[][]): void {
  expect(contentOf(read(...files.map((file) => redact(file))))).toBe(contentOf(read(...files)));
}

describe.skipIf(lacksJdk).each([
  ['G1', SETTINGS],
  ['Parallel', 'profile'],
])(`a recording of %s made by this JDK ${lacksJdk}`, (collector, settings) => {
  const path = join(folder, `${collector}.jfr`);
  let bytes: Buffer;
  beforeAll(async () => {
    vi.stubEnv('PLANTED', SECRETS[0]);
    const recording = `-XX:StartFlightRecording=settings=${settings},filename=${path}`;
    const flags = [`-XX:+Use${collector}GC`, '-Xmx32m', `-Dplanted=${SECRETS[1]}`, recording];
    await exited(startJvm(flags, 'Locks', ['1.5', SECRETS[2]]));
    vi.unstubAllEnvs();
    bytes = readFileSync(path);
  }, 60_000);

  test('has the totals of jfr print', () => {
    const reading = read(bytes);
    expect(totalsOf(reading)).toEqual(totalsByJdk(path));
    expect(totalsOf(reading).pauses[0]).toBeGreaterThan(0);
    expect([...reading.source.problems]).toEqual([]);
    const thresholdMs = settings === 'profile' ? 10 : 1;
    expect(reading.source.datasets[0].facts).toMatchObject({
      collector,
      flags: [`-XX:+Use${collector}GC`],
      maxHeapBytes: 32 * 2 ** 20,
      lockThresholdsMs: { JavaMonitorEnter: [thresholdMs], ThreadPark: [thresholdMs] },
      logsPauses: true,
    });
  });

  test('has the memory and references of jfr print', () => {
    const reading = read(bytes);
    const events = eventsByJdk(path, 'GCHeapSummary,MetaspaceSummary,GCReferenceStatistics');
    const heap = rowsOf(reading, 'heap');
    expect(heap).not.toHaveLength(0);
    for (const { gcId, before, after, capacity, metaspace } of heap) {
      const printed = (type: string, when: string) =>
        events.find((event) => event.gcId === gcId && event.type === type && event.when === when)!;
      const [first, last] = [printed('GCHeapSummary', 'Before GC'), printed('GCHeapSummary', 'After GC')];
      const { used } = printed('MetaspaceSummary', 'After GC').metaspace!;
      expect([before, after, capacity, metaspace]).toEqual(
        [first.heapUsed!, last.heapUsed!, last.heapSpace!.committedSize, used].map(Math.fround),
      );
      const references = rowsOf(reading, 'references').filter((row) => row.gcId === gcId);
      expect(references.map(({ count }) => count)).toEqual(
        events.flatMap((event) => (event.gcId === gcId ? (event.count ?? []) : [])),
      );
    }
  });

  test("has each worker's idle time of jfr print", () => {
    const reading = read(bytes);
    const terminations = eventsByJdk(path, 'GCPhaseParallel').filter(({ name }) => name === 'Termination');
    const [jobs, workers] = [rowsOf(reading, 'jobs'), rowsOf(reading, 'workerTimes')];
    expect(jobs.length > 0).toBe(collector === 'G1');
    for (const { gcId, firstDetail, detailCount } of jobs) {
      for (const { worker, idleMs } of workers.slice(firstDetail, firstDetail + detailCount)) {
        const own = terminations.filter((event) => event.gcId === gcId && event.gcWorkerId === worker);
        expect(idleMs).toBeCloseTo(
          own.reduce((sum, { ms }) => sum + ms, 0),
          4,
        );
      }
    }
  });

  test('loses its secrets and nothing else when redacted', () => {
    const redacted = redact(bytes);
    for (const secret of [...SECRETS, folder]) {
      expect(bytes.includes(secret), secret).toBe(true);
      expect(redacted.includes(secret), secret).toBe(false);
      expect(print(bytes).join().includes(secret), secret).toBe(false);
    }
    expectRedactedAlike([bytes]);
    expect(print(redacted)).toEqual(print(bytes));
    const redactedPath = saved('redacted.jfr', redacted);
    expect(execFileSync('jfr', ['summary', redactedPath], { encoding: 'utf8' })).toContain('jdk.GCPhasePause');
    expect(totalsByJdk(redactedPath)).toEqual(totalsOf(read(bytes)));
  });
});

describe.skipIf(lacksJdk)(`the repository of a running JVM ${lacksJdk}`, () => {
  /** The live chunk after each of its flushes. */
  const copies: { bytes: Buffer; header: ChunkHeader }[] = [];
  let left: Buffer;
  beforeAll(async () => {
    const repository = join(folder, 'repository');
    const recording = [
      `-XX:FlightRecorderOptions=repository=${repository}`,
      `-XX:StartFlightRecording=settings=${SETTINGS}`,
    ];
    const jvm = startJvm(['-XX:+UseG1GC', '-Xmx32m', ...recording], 'Locks', ['40']);
    for await (const line of createInterface({ input: jvm.stdout! })) if (line === 'ready') break;
    const chunk = (): Buffer => {
      const names = readdirSync(repository, { recursive: true, encoding: 'utf8' });
      return readFileSync(
        join(
          repository,
          names.find((name) => name.endsWith('.jfr'))!,
        ),
      );
    };
    while (copies.length < 3) {
      const bytes = chunk();
      const header = parseChunkHeader(bytes);
      if (header?.flushed && !header.torn && header.size <= bytes.length && header.size !== copies.at(-1)?.header.size)
        copies.push({ bytes: bytes.subarray(0, header.size), header });
      await sleep(100);
    }
    jvm.kill('SIGKILL');
    await exited(jvm);
    left = chunk();
  }, 60_000);

  function finishedCopyOf(bytes: Buffer): string {
    const STATE = 64;
    return saved(
      'finished.jfr',
      Buffer.from(bytes.subarray(0, parseChunkHeader(bytes)!.size)).fill(0, STATE, STATE + 1),
    );
  }

  test('gives what a killed JVM had flushed, and says so', () => {
    const reading = read([left, Buffer.from('half a record')]);
    expect(totalsOf(reading)).toEqual(totalsByJdk(finishedCopyOf(left)));
    expect([...reading.source.problems]).toEqual([expect.stringContaining('not finished by its JVM')]);
  });

  test.each(['whole copies', 'continuations'])('counts each event once from %s of a growing chunk', (way) => {
    const stream = copies.flatMap(({ bytes }, index) => {
      const sent = copies[index - 1]?.header.size;
      return way === 'continuations' && sent ? [continuationOf(bytes, sent), bytes.subarray(sent)] : [bytes];
    });
    const [reading, whole] = [read(stream), read(copies[2].bytes)];
    expect(totalsOf(reading)).toEqual(totalsOf(whole));
    for (const table of ['safepoints', 'heap', 'references', 'jobs'] as const)
      expect(rowsOf(reading, table).length, table).toBe(rowsOf(whole, table).length);
    expect(isInOrder(reading)).toBe(true);
    expect(print(stream)).toHaveLength(reading.source.lines);
    expectRedactedAlike(stream);
    execFileSync('jfr', ['summary', saved('stream.jfr', redact(stream))]);
  });

  test('names a continuation whose beginning is missing', () => {
    const [first, second, third] = copies;
    const reading = read([
      first.bytes,
      continuationOf(third.bytes, second.header.size),
      third.bytes.subarray(second.header.size),
    ]);
    expect(totalsOf(reading)).toEqual(totalsOf(read(first.bytes)));
    expect([...reading.source.problems][0]).toContain('beginning is missing');
  });
});

test.skipIf(lacksJdk)(`a cycle keeps what the chunks before its end said of it ${lacksJdk}`, () => {
  const path = fixturePath('jfr/jdk17-shenandoah.jfr');
  const summaries = eventsByJdk(path, 'GCHeapSummary');
  const heap = rowsOf(read(readFileSync(path)), 'heap');
  const usedAt = (id: number, time: string): number =>
    Math.fround(summaries.find(({ gcId, when }) => gcId === id && when === time)?.heapUsed ?? NaN);
  expect(heap).not.toHaveLength(0);
  expect(heap.map(({ before, after }) => [before, after])).toEqual(
    heap.map(({ gcId }) => [usedAt(gcId, 'Before GC'), usedAt(gcId, 'After GC')]),
  );
});
