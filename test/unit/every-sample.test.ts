import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Task } from '../../main/engine/work';
import { fixturePath, reportOf, withSession } from '../support/report';
import { cutAt, rowsOf } from '../support/rows';
import { samples } from '../support/samples';
import { scratchFolder } from '../support/scratch';

const REFUSED = ['lcnt/none.conflicts-narrow.txt', 'threads/jdk21.json'];

describe.each(samples)('%s', (sample) => {
  const bytes = readFileSync(fixturePath(sample));

  test('gives the same rows wherever its bytes are cut', () => {
    const whole = rowsOf([bytes]);
    const offsets = fc.array(fc.nat(bytes.length), { minLength: 1, maxLength: 60, size: 'max' });
    fc.assert(
      fc.property(offsets, (cuts) => void expect(rowsOf(cutAt(bytes, cuts))).toEqual(whole)),
      { seed: 2027, numRuns: 4 },
    );
    if (bytes.length < 8000) expect(rowsOf(cutAt(bytes, [...bytes.keys()]))).toEqual(whole);
  });

  if (REFUSED.includes(sample)) return;

  test('gives the same report after saving and opening', async () => {
    const saved = join(scratchFolder(), 'saved.stallsight');
    const before = await withSession([fixturePath(sample)], async (session) => {
      await session.saveAs(saved, new Task('save'));
      return session.runs[0].report(null);
    });
    expect(await reportOf(saved)).toEqual(before);
  });
});
