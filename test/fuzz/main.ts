// tsx test/fuzz/main.ts FROM TO: runs those cases, and keeps the input of each fault in test-results/fuzz.
import { mkdirSync, writeFileSync } from 'node:fs';
import { fuzzCase } from './cases';
import { fuzz, type Fault } from './fuzz';

const CASE_MS = 5000;
const KEPT = 'test-results/fuzz';

const [from = 0, to = from + 10_000] = process.argv.slice(2).map(Number);
const faults: Fault[] = [];
const counts = await fuzz(from, to, CASE_MS, (fault) => {
  faults.push(fault);
  console.log(`${fault.number} ${fault.sample}: ${fault.fault.split('\n').slice(0, 4).join('\n').slice(0, 800)}`);
});
mkdirSync(KEPT, { recursive: true });
for (const { number } of faults) writeFileSync(`${KEPT}/${number}`, (await fuzzCase(number)).bytes);
console.log({ ...counts, faults: faults.length });
process.exitCode = faults.length > 0 ? 1 : 0;
