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

/** One run by its name; several by their number. */
export function sideName(members: Member[]): string {
  return members.length === 1 ? memberName(members[0]) : formatCountOf(members.length, 'run');
}
