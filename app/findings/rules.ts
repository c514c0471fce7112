import type { Run } from '../model/run';
import type { Range } from '../model/time';
import { falseSharing } from './hardware/false-sharing';
import { deadlock } from './locks/deadlock';
import { lockContention } from './locks/contention';
import { scheduledOut } from './profiles/scheduled-out';
import type { Finding, Rule } from './rule';

/** Every rule. */
const rules: readonly Rule[] = [deadlock, falseSharing, lockContention, scheduledOut];

const ORDER: readonly Finding['status'][] = ['found', 'unchecked', 'clear'];

export function findingsOf(run: Run, range: Range | null): Finding[] {
  const findings = rules.flatMap((rule) => {
    const finding = rule.check(run, range);
    return finding ? { rule: rule.name, ...finding } : [];
  });
  return findings.sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));
}
