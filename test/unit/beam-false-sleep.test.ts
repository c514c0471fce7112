import { expect, test } from 'vitest';
import type { ThreadReading } from '../../app/readers/beam/samples/tick';
import { FalseSleep } from '../../main/sources/beam/probes/false-sleep';

/** One second of a dirty scheduler: its utilisation, and the shares that accounting gave to work and to `other`. */
type Second = [utilisation: number, work: number, other: number];

function keptOf(seconds: Second[], falseSleep = new FalseSleep()): boolean[] {
  return seconds.map(([utilisation, work, other]) => {
    const thread: ThreadReading = ['dirty cpu', 1, utilisation, 0, [work, 0, 0, 0, 0, other, 1 - work - other]];
    return falseSleep.removeFrom(thread)[4] !== null;
  });
}

// The first three are readings of OTP 25 on a saturated host, from the moment when accounting went on.
// prettier-ignore
test.each<[string, Second[], boolean[]]>([
  ['no job was under way', [[0.3155, 0.3155, 0.2859], [0.0937, 0.0935, 0.2859]], [true, true]],
  ['spinning outweighs the unseen job', [[0.1168, 0.0402, 0.2884], [0.1456, 0.1456, 0.2849]], [false, true]],
  ['the job ends in the next second', [[1, 0, 0], [0.0466, 0, 0.0702], [0.5, 0.5, 0.1]], [false, false, true]],
  ['jobs are so short that fetching them is part of the work', [[0.6, 0.5, 0.3], [0.6, 0.5, 0.3]], [false, true]],
])('a dirty scheduler’s microstates are kept only where they miss no work: %s', (_, seconds, kept) => {
  expect(keptOf(seconds)).toEqual(kept);
});

test('a dirty scheduler is in doubt again each time that accounting goes on', () => {
  const falseSleep = new FalseSleep();
  expect(keptOf([[0, 0, 0]], falseSleep)).toEqual([true]);
  falseSleep.reset();
  expect(keptOf([[1, 0, 0]], falseSleep)).toEqual([false]);
});
