import { counterFigures } from '../../queries/counters';
import { quotient, type Subject } from './subject';

/** Events that only cost time. More cycles or instructions can as well be more work done. */
const COSTLY = /miss|fault|switch|migration|stall|hitm|^cs\b/i;

export const counters: Subject = {
  covers: ({ tables }) => tables.gauges.length > 0,
  read(part, record) {
    const figures = counterFigures(part, null);
    for (const { core, scope, cycles, instructions } of figures.cyclesPerInstruction) {
      const hasSeveralScopes = figures.cyclesPerInstruction.filter((other) => other.core === core).length > 1;
      const of = [core, hasSeveralScopes && scope].filter(Boolean).join(', ') || null;
      const method = scope === null ? 'all code' : `the modifier :${scope}`;
      record('cycles-per-instruction', of, { ...quotient(cycles, instructions), method });
    }
    for (const { name, unit, total, perSecond } of figures.counters) {
      const of = unit ? `${name} (${unit})` : name;
      if (perSecond === null) record('counter-total', of, { value: total ?? NaN });
      else record(COSTLY.test(name) ? 'costly-events' : 'counter-rate', of, { value: perSecond });
    }
  },
};
