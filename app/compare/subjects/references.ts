import { ReferenceTimer } from '../../findings/inside/reference-times';
import { entryOf } from '../../maps';
import { referenceTypes } from '../../model/tables';
import { MANY_REFERENCES } from '../metrics';
import type { Part } from '../part';
import { quotient, type Reading, type Subject } from './subject';

/** Total count over total time, across all kinds of pause so that collectors compare, and by kind. */
export const references: Subject = {
  covers: ({ tables }) => tables.references.length > 0,
  read(part, record) {
    const byType = referenceTypes.map(() => new Map<number | null, { count: number; ms: number; most: number }>());
    for (const { tables, from, to } of part.slices('references')) {
      const { kind, type, count, ms } = tables.references.columns;
      for (let row = from; row < to; row++) {
        if (!(ms[row] >= 0)) continue;
        for (const key of [null, kind[row]]) {
          const sum = entryOf(byType[type[row]], key, () => ({ count: 0, ms: 0, most: 0 }));
          sum.count += count[row];
          sum.ms += ms[row];
          sum.most = Math.max(sum.most, count[row]);
        }
      }
    }
    referenceTypes.forEach((type, index) => {
      const base = `${type}-references-per-second` as const;
      for (const [kind, { count, ms, most }] of byType[index]) {
        if (count === 0) continue;
        const isMain = type === 'weak' && kind === null;
        record(base, kind === null ? null : part.strings.textOf(kind), {
          ...quotient(count, ms / 1000),
          events: most,
          minor: !isMain && most < MANY_REFERENCES,
        });
      }
    });
    record('references-per-second', null, { ...rateOfAll(part), minor: byType.some((kinds) => kinds.size > 0) });
  },
};

/** From JDK 11 the types share one phase, so only together have they a rate. It is of the pauses that had many. */
function rateOfAll(part: Part): Reading {
  const timer = new ReferenceTimer(part);
  const all = { count: 0, ms: 0, most: 0 };
  for (const { tables, from, to } of part.slices('references')) {
    const { pause, count } = tables.references.columns;
    for (let row = from; row < to;) {
      const owner = pause[row];
      let inPause = 0;
      for (; row < to && pause[row] === owner; row++) inPause += count[row];
      const ms = owner >= 0 && inPause >= MANY_REFERENCES ? timer.msIn(tables, owner) : NaN;
      if (Number.isNaN(ms)) continue;
      all.count += inPause;
      all.ms += ms;
      all.most = Math.max(all.most, inPause);
    }
  }
  return { ...quotient(all.count, all.ms / 1000), events: all.most };
}
