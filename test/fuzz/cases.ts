import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { fixturePath } from '../support/report';
import { samples } from '../support/samples';
import { filesInZip, zipOf } from '../support/zip';
import { Dice, mutated, mutatedJson } from './mutate';

const SESSION = 'sessions/version-1.stallsight';

/** Each format gets an equal share, however many samples it has. */
const families: Record<string, string[]> = { session: [SESSION] };
for (const sample of samples) (families[sample.endsWith('.lcnt') ? 'terms' : sample.split('/')[0]] ??= []).push(sample);

/** Picks by name and not by place, so a new fixture changes only the cases that now fall to it. */
function drawn(names: string[], lot: string): string {
  const ticketOf = (name: string) => createHash('md5').update(`${lot} ${name}`).digest('hex');
  return names.reduce((best, name) => (ticketOf(name) > ticketOf(best) ? name : best));
}

/** The same number always gives the same input. */
export async function fuzzCase(number: number): Promise<{ sample: string; bytes: Buffer }> {
  const dice = new Dice(number);
  const sample = drawn(families[drawn(Object.keys(families), `family ${number}`)], `sample ${number}`);
  const original = readFileSync(fixturePath(sample));
  const neighbours = samples.filter((one) => dirname(one) === dirname(sample));
  const others = dice.below(4) === 0 || sample === SESSION ? samples : neighbours;
  const other = readFileSync(fixturePath(drawn(others, `other ${number}`)));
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
