import { formatCountOf } from '../../app/format';
import type { Member } from '../../app/session/manifest';
import { formatMoment } from '../../app/time/labels';
import { runOf } from '../state/workbench';

/** "14:02:10.000 – 14:04:40.000", or null for a whole run. */
export function rangeOfMember({ run, range }: Member): string | null {
  const axis = runOf(run)?.axis;
  return range && axis ? `${formatMoment(axis, range.from)} – ${formatMoment(axis, range.to)}` : null;
}

export function memberName(member: Member): string {
  return [runOf(member.run)?.name, rangeOfMember(member)].filter(Boolean).join(', ');
}

/** One run by its name; several by their number, and the name that they share but for a number. */
export function sideName(members: Member[]): string {
  if (members.length === 1) return memberName(members[0]);
  const stems = new Set(members.map(({ run }) => runOf(run)?.name.replace(/[\W_]*\d+(\.\w+)*$/, '')));
  const [stem] = stems;
  const count = formatCountOf(members.length, 'run');
  return stems.size === 1 && stem && stem.length > 1 ? `${stem}, ${count}` : count;
}
