// Checks the readers against material that belongs to others, and so is not in this repository.
// Usage: npm run test:corpus -- DIR, where DIR holds corpus/, samples/ and field-reports/, or is corpus/ itself.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { reportOf } from '../support/report';
import { fieldReportChecks } from './field-reports';

interface Expected {
  file: string;
  pauseCount: number;
  totalPauseMs: number;
  maxPauseMs: number;
}

/** Where the tools that agree contradict the log's own lines. */
const corrections: Record<string, Partial<Expected>> = {
  // They give the scavenge inside the remark (line 12). The remark's own record ends on line 22.
  'garbagecat/dataset120.txt': { totalPauseMs: 232.8529, maxPauseMs: 232.8529 },
};

const given = resolve(process.argv[2] ?? '.');
const root = existsSync(join(given, 'expected.json')) ? join(given, '..') : given;
const checks = new Map<string, () => Promise<void>>();

for (const entry of JSON.parse(readFileSync(join(root, 'corpus/expected.json'), 'utf8')) as Expected[]) {
  const expected = { ...entry, ...corrections[entry.file] };
  checks.set(entry.file, async () => {
    const { pauses } = await reportOf(join(root, 'corpus', entry.file));
    assert.equal(pauses.count, expected.pauseCount, `${pauses.count} pauses, not ${expected.pauseCount}`);
    assert.ok(
      Math.abs(pauses.totalMs! / expected.totalPauseMs - 1) <= 0.005,
      `total ${pauses.totalMs}, not ${expected.totalPauseMs}`,
    );
    assert.ok(Math.abs(pauses.maxMs! - expected.maxPauseMs) <= 0.01, `max ${pauses.maxMs}, not ${expected.maxPauseMs}`);
  });
}

// Rows of the samples' README such as: | jdk17-zgc.log | ... | pauses 16 / 0.131 / 0.013 |
const samples = readFileSync(join(root, 'samples/jvm/README.md'), 'utf8');
for (const [, file, ...figures] of samples.matchAll(/^\| (\S+) \|.*\| pauses (\d+) \/ ([\d.]+) \/ ([\d.]+)/gm)) {
  checks.set(file, async () => {
    const { pauses, sources } = await reportOf(join(root, 'samples/jvm', file));
    [pauses.count, pauses.totalMs, pauses.maxMs].forEach((value, index) => {
      assert.ok(Math.abs(value! - Number(figures[index])) < 0.0011, `${value}, not ${figures[index]}`);
    });
    assert.deepEqual(
      sources.map((source) => source.unreadLines),
      [0],
    );
  });
}

for (const [file, check] of Object.entries(fieldReportChecks))
  checks.set(file, async () => check(await reportOf(join(root, file))));

let failed = 0;
for (const [name, check] of checks) {
  await check().catch((error: Error) => {
    failed++;
    console.error(`${name}: ${error.message}`);
  });
}
console.log(`corpus: ${checks.size - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
