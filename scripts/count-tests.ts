// Adds up the last run of both test runners, and fails if any test was skipped.
import { readFileSync } from 'node:fs';

const read = (name: string): unknown => JSON.parse(readFileSync(`test-results/${name}.json`, 'utf8'));
const unit = read('unit') as { numTotalTests: number; numPassedTests: number; numFailedTests: number };
const { stats: e2e } = read('e2e') as {
  stats: { expected: number; unexpected: number; flaky: number; skipped: number };
};

const failed = unit.numFailedTests + e2e.unexpected + e2e.flaky;
const skipped = unit.numTotalTests - unit.numPassedTests - unit.numFailedTests + e2e.skipped;
console.log(`${unit.numPassedTests + e2e.expected} passed, ${failed} failed, ${skipped} skipped`);
process.exitCode = failed + skipped > 0 ? 1 : 0;
