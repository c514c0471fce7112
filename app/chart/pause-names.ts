import type { ReferenceType } from '../model/tables';

export const REFERENCE_NAMES: Record<ReferenceType, string> = {
  soft: 'Soft',
  weak: 'Weak',
  final: 'Final',
  phantom: 'Phantom',
};

/** Under the heading "GC pauses", the word only takes room. */
export function shortKind(kind: string): string {
  return kind.replace(/^Pause (?=\S)/, '');
}
