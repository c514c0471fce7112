import { expect, test } from 'vitest';
import { Run } from '../../app/model/run';
import { Source } from '../../app/model/source';
import { figuresOf } from '../../app/queries/figures';
import { SourceReader } from '../../app/readers/source-reader';

const SAMPLES = 6000;

/** A made-up printout each second, of counters that add up. Near the end, the clock is set back by an hour. */
function printout(index: number): string {
  const time = Date.parse('2027-01-04T00:00:00Z') + index * 1000 - (index >= SAMPLES - 100 ? 3_600_500 : 0);
  const [tries, collisions, micros] = [100, 10, 2000].map((step) => String(step * (index + 1)));
  return `${new Date(time).toISOString()}
   lock    id  #tries  #collisions  collisions [%]  time [us]  duration [%]
  -----   --- ------- ------------ --------------- ---------- -------------
 db_tab carts ${tries.padStart(7)} ${collisions.padStart(12)}         10.0000 ${micros.padStart(10)}        0.2000
`;
}

test.each([1, 37, SAMPLES])('a long series of lock counts sums alike when it arrives %i at a time', (step) => {
  const run = new Run();
  const source = new Source('a', 'lcnt.log');
  run.sources.push(source);
  const reader = new SourceReader({ source, strings: run.strings });
  reader.beginFile(source.name);
  const printouts = Array.from({ length: SAMPLES }, (_, index) => printout(index));
  for (let at = 0; at < SAMPLES; at += step) reader.push(Buffer.from(printouts.slice(at, at + step).join('')));
  reader.end();

  const { samples, ranking } = figuresOf(run, null).locks;
  expect([samples, ranking[0].tries, Math.round(ranking[0].waitMs!)]).toEqual([SAMPLES, 100 * SAMPLES, 2 * SAMPLES]);
  expect(source.datasets.map(({ to }) => to)).toEqual(
    [SAMPLES - 101, SAMPLES - 1].map((index) => Date.parse(printout(index).slice(0, 24))),
  );
});
