import { instanceOf } from '../model/instances';
import type { Run } from '../model/run';
import type { Range } from '../model/time';
import type { Finding, Rule, Ruling } from './rule';

/** A cause and its effect are at most this far apart, in milliseconds. */
const CLOSE_MS = 60_000;
/** The share of a symptom's time that a finding must account for to be its cause. */
const EXPLAINING_SHARE = 1 / 3;

export interface Judgement {
  rule: Rule;
  ruling: Ruling;
}

/** Groups what was found into chains of cause and effect, with the most time lost first. Each keeps the given order. */
export function foldIntoIncidents(run: Run, found: readonly Judgement[]): Judgement[][] {
  const vmOf = ({ ruling: { worst } }: Judgement): Run => (worst ? instanceOf(run, worst.placement) : run);
  const mayShareVm = (a: Judgement, b: Judgement): boolean => vmOf(a) === vmOf(b) || [a, b].map(vmOf).includes(run);
  let groups: Judgement[][] = [];
  for (const one of found) {
    const linked = groups.filter((group) =>
      group.some(
        (other) => mayShareVm(other, one) && (explains(other, one) || (!one.rule.isSymptom && explains(one, other))),
      ),
    );
    const members = [...linked.flat(), one];
    groups = [...groups.filter((group) => !linked.includes(group)), found.filter((each) => members.includes(each))];
  }
  return groups.sort((a, b) => weightOf(b) - weightOf(a));
}

function explains(cause: Judgement, { rule, ruling: { range, lostIn } }: Judgement): boolean {
  if (!range || !cause.ruling.range) return false;
  if (cause.rule.leadsTo?.includes(rule.name) && areClose(cause.ruling.range, range)) return true;
  if (!rule.isSymptom || !lostIn || !cause.ruling.lostIn) return false;
  return cause.ruling.lostIn(range) >= lostIn(range) * EXPLAINING_SHARE;
}

function areClose(a: Range, b: Range): boolean {
  return a.from - b.to <= CLOSE_MS && b.from - a.to <= CLOSE_MS;
}

/** What is severe and has no end, as a deadlock, outweighs any time. */
function weightOf(group: readonly Judgement[]): number {
  const times = group.flatMap(({ ruling }) => ruling.lostMs ?? []);
  if (times.length > 0) return Math.max(...times);
  return group.some(({ ruling }) => ruling.isSevere) ? Number.MAX_VALUE : 0;
}

export interface Incident<Member extends Finding = Finding> {
  cause: Member;
  /** Its effects, and what made them worse. */
  others: Member[];
  severity: 'severe' | 'warning';
  /** The most that any member lost, because they share their pauses. */
  lostMs: number | null;
}

/** For showing findings, which come in the order of their incidents. */
export function incidentsOf<Member extends Finding>(findings: readonly Member[]): Incident<Member>[] {
  return [...new Set(findings.flatMap(({ incident }) => incident ?? []))].map((rank) => {
    const members = findings.filter(({ incident }) => incident === rank);
    const times = members.flatMap(({ lostMs }) => lostMs ?? []);
    return {
      cause: members[0],
      others: members.slice(1),
      severity: members.some(({ severity }) => severity === 'severe') ? 'severe' : 'warning',
      lostMs: times.length > 0 ? Math.max(...times) : null,
    };
  });
}
