// Adds up the last run of both test runners, and fails if any test was skipped.
import { readFileSync } from 'node:fs';

type Outcome = 'expected' | 'unexpected' | 'flaky' | 'skipped';

const read = (name: string): unknown => JSON.parse(readFileSync(`test-results/${name}.json`, 'utf8'));
const unit = read('unit') as { numTotalTests: number; numPassedTests: number; numFailedTests: number };
const [e2e, installed] = ['e2e', 'installed'].map((name) => (read(name) as { stats: Record<Outcome, number> }).stats);
const inWindow = (outcome: Outcome): number => e2e[outcome] + installed[outcome];

const failed = unit.numFailedTests + inWindow('unexpected') + inWindow('flaky');
const skipped = unit.numTotalTests - unit.numPassedTests - unit.numFailedTests + inWindow('skipped');
console.log(`${unit.numPassedTests + inWindow('expected')} passed, ${failed} failed, ${skipped} skipped`);
process.exitCode = failed + skipped > 0 ? 1 : 0;
