import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { fixturePath } from '../support/report';
import { samples } from '../support/samples';
import { filesInZip, zipOf } from '../support/zip';
import { Dice, mutated, mutatedJson } from './mutate';

const SESSION = 'sessions/version-1.stallsight';

/** Each format gets an equal share, however many samples it has. */
const families = [...new Set(samples.map((sample) => sample.split('/')[0]))]
  .map((family) => samples.filter((sample) => sample.startsWith(`${family}/`)))
  .concat([samples.filter((sample) => sample.endsWith('.lcnt')), [SESSION]]);

/** The same number always gives the same input. */
export async function fuzzCase(number: number): Promise<{ sample: string; bytes: Buffer }> {
  const dice = new Dice(number);
  const sample = dice.pick(families[number % families.length]);
  const original = readFileSync(fixturePath(sample));
  const other = readFileSync(
    fixturePath(dice.pick(samples.filter((one) => dice.below(10) === 0 || dirname(one) === dirname(sample)))),
  );
  if (sample === SESSION && dice.below(4) > 0) {
    const files = await filesInZip(fixturePath(SESSION));
    const name = dice.pick(['stallsight.json', dice.pick(Object.keys(files))]);
    const changed = name.endsWith('.json')
      ? mutatedJson(files[name].toString(), dice)
      : mutated(files[name], other, dice);
    return { sample, bytes: await zipOf({ ...files, [name]: changed }) };
  }
  return { sample, bytes: mutated(dice.below(40) === 0 ? gzipSync(original) : original, other, dice) };
}
