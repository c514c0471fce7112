import { falseSharing } from './hardware/false-sharing';
import { lockContention } from './locks/contention';
import { deadlock } from './locks/deadlock';
import { scheduledOut } from './profiles/scheduled-out';
import type { Rule } from './rule';

/** Every rule. */
export const rules: readonly Rule[] = [deadlock, falseSharing, lockContention, scheduledOut];
