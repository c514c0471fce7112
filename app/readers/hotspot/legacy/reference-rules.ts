import type { ReferenceType } from '../../../model/tables';
import { numbers } from '../../text/numbers';
import type { Rule } from './rule';

const { raw } = String;

/** What `PrintReferenceGC` adds to a record. */
export const referenceRules: readonly Rule[] = [
  {
    // A second count is that of sun.misc.Cleaner, a kind of phantom reference.
    pattern: raw`\[(Soft|Weak|Final|Phantom)Reference, (# refs, )?# refs, # secs\]`,
    evidence: 'sure',
    compile({ groups: [, name, hasCleaners], slot }, { records }) {
      const type = name.toLowerCase() as ReferenceType;
      if (!hasCleaners) return () => records.open?.references(type, numbers[slot], numbers[slot + 1] * 1000);
      return () => records.open?.references(type, numbers[slot] + numbers[slot + 1], numbers[slot + 2] * 1000);
    },
  },
  { pattern: raw`\[JNI Weak Reference, (?:# refs, )?# secs\]`, evidence: 'sure' },
  {
    // Before JDK 7 there are no counts, and other output can land before the time.
    pattern: raw`\[((?:Soft|Weak|Final|Phantom|JNI Weak )Reference)(?:, # refs)*`,
    evidence: 'sure',
    compile({ groups }, { records, events }) {
      const name = events.strings.idOf(groups[1]);
      return () => records.open?.openPart('phase', name);
    },
  },
];
