import type { Run } from '../model/run';
import type { Range } from '../model/time';

export interface Finding {
  /** Scripts rely on it. */
  rule: string;
  /** `unchecked`: the run lacks what the rule needs, and `advice` says what to turn on. */
  status: 'found' | 'clear' | 'unchecked';
  title: string;
  /** The figures behind the verdict, in a sentence or two. */
  evidence: string;
  advice: string;
  /** Where it was worst; null for evidence without time. */
  range: Range | null;
}

export interface Rule {
  name: string;
  /** A null range is the whole run. Null where the rule does not apply to this kind of run. */
  check(run: Run, range: Range | null): Omit<Finding, 'rule'> | null;
}
