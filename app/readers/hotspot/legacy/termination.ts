import { TerminationTable } from '../termination-table';
import type { Rule } from './rule';

/** The table's rule, and its rows. */
export const TERMINATION_ROW = /^(?:--- --------- --------- ------[- ]*|(?: *#){7,10})$/;

/** The head of `GC Termination Stats`, which lands inside the `[GC pause` line. */
export const terminationRules: readonly Rule[] = [
  {
    pattern: 'GC Termination Stats$',
    evidence: 'generic',
    compile:
      (_, { records }) =>
      () => {
        if (records.open) records.open.pause.terminationTable = new TerminationTable();
      },
  },
  {
    pattern: 'elapsed +--strong roots--[a-zA-Z ()-]*$|thr +ms +ms +% +ms +% +attempts[a-z ]*$',
    evidence: 'generic',
    shareable: (text) => text.replace(/(?<=roots--|attempts).*/, ''),
    then: TERMINATION_ROW,
  },
];
