import type { Run } from '../model/run';
import type { Range } from '../model/time';

/** Computes once for the whole run, and once for the latest range: figures and rules ask about the same one in turn. */
export function onceForRange<Value>(run: Run, name: string, range: Range | null, compute: () => Value): Value {
  if (!range) return run.memo(name, compute);
  const latest = run.memo<{ range?: Range; value?: Value }>(`${name} of a range`, () => ({}));
  if (latest.range?.from !== range.from || latest.range.to !== range.to) {
    latest.value = compute();
    latest.range = { ...range };
  }
  return latest.value as Value;
}
