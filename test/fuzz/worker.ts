// Runs the cases from one number up to another, in a process that can be capped and ended.
import { writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { fuzzCase } from './cases';
import { exercise } from './exercise';

/** Drawing a report takes longer than all the rest. */
const HTML_EVERY = 17;

const [from, to, scratch] = process.argv.slice(2);
const say = (message: object) => writeSync(1, `${JSON.stringify(message)}\n`);

for (let number = Number(from); number < Number(to); number++) {
  const { sample, bytes } = await fuzzCase(number);
  writeFileSync(join(scratch, 'input'), bytes);
  say({ number, sample });
  const result = await exercise(join(scratch, 'input'), scratch, number % HTML_EVERY === 0).then(
    (outcome) => ({ outcome }),
    (error) => ({ fault: error.stack }),
  );
  say({ ...result, peakBytes: process.resourceUsage().maxRSS * 1024 });
}
