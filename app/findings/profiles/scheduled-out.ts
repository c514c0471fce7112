import type { FunctionRow } from '../../api/functions';
import { formatCount, formatCountOf, formatShare } from '../../format';
import { SUSPEND } from '../../model/profiles';
import type { Run } from '../../model/run';
import { countsWaits } from '../../queries/figures/locks';
import { callsOf, functionRows, statedOwnMs } from '../../queries/functions';
import type { Rule } from '../rule';

/** Below this share of the processes' time, being scheduled out is not what made them slow. */
const NOTABLE_SHARE = 0.2;
/** Starting and stopping the trace can cost this much. */
const NOTABLE_MS = 1;

const WHAT_SUSPEND_IS =
  '`suspend` is not a function that the code calls: it is fprof’s name for the time from a process being scheduled out ' +
  'until it runs again, because it was preempted, yielded, or waited in a receive.';
const WHY_SELECT_YIELDS =
  'A scan of an ETS table yields about every 1,000 objects, contended or not, so the count says nothing about locks.';
const ABOUT_LOCKS =
  'fprof alone neither proves nor excludes lock contention: waiting for a lock blocks the scheduler and shows as own time, ' +
  'while a busy node lengthens suspends with or without it. To find out, attach to the node from the start page or with ' +
  '`stallsight watch --beam NODE --cookie-file FILE`, which shows its run queues and any suspected contention. ' +
  'On a lock-counting VM (`erl -emu_type lcnt`) the waits are measured for each ETS table.';
const LOCKS_ARE_COUNTED =
  'Waiting for a lock blocks the scheduler and shows as own time, never as `suspend`. This run counts lock waits too, so go by its lock ranking.';
const ETS_SCAN = /^ets:(?:select|match)/;

function inTenths(ms: number): string {
  const [whole, tenths] = ms.toFixed(1).split('.');
  return `${formatCount(Number(whole))}.${tenths}`;
}

/** Where a process was scheduled out. `accMs` is null for a function without a row of its own. */
interface Site {
  name: string;
  suspends: number;
  suspendedMs: number;
  accMs: number | null;
}

export const scheduledOut: Rule = {
  name: 'scheduled-out',
  check(run) {
    const rows = functionRows(run);
    if (rows.length === 0) return null;
    const aboutLocks = run.slices('lockSamples', null).some(countsWaits) ? LOCKS_ARE_COUNTED : ABOUT_LOCKS;
    const sites = sitesOf(run, rows);
    const total = rows.find(({ name }) => name === SUSPEND);
    const suspends = total?.calls ?? sites.reduce((count, site) => count + site.suspends, 0);
    const suspendedMs = total?.accMs ?? sites.reduce((ms, site) => ms + site.suspendedMs, 0);
    const processMs = profiledMs(run, rows, suspendedMs);
    const share = processMs > 0 ? suspendedMs / processMs : 0;
    const inAll =
      `${formatCountOf(suspends, 'time')}, for ${inTenths(suspendedMs)} of ${inTenths(processMs)} ms ` +
      `(${formatShare(share)})`;

    if (share >= NOTABLE_SHARE && suspendedMs >= NOTABLE_MS) {
      const worst = sites.at(0);
      const evidence = worst
        ? `${describe(worst)} ${WHAT_SUSPEND_IS}${ETS_SCAN.test(worst.name) ? ` ${WHY_SELECT_YIELDS}` : ''}`
        : `The profiled processes were scheduled out ${inAll}; only an analysis with callers says where. ${WHAT_SUSPEND_IS}`;
      const title = worst
        ? `Scheduled out for ${inTenths(worst.suspendedMs)} ms under ${worst.name}`
        : `Scheduled out for ${formatShare(share)} of the profiled time`;
      return { status: 'found', title, evidence, advice: aboutLocks, range: null, lostMs: suspendedMs };
    }
    if (!total && rows.some((row) => row.suspends === null)) {
      return {
        status: 'unchecked',
        title: 'This part of a profile does not say how long its processes were scheduled out',
        evidence: WHAT_SUSPEND_IS,
        advice: `Open the whole analysis, made with callers: \`fprof:analyse([{dest, "fprof.analysis"}])\` or \`mix profile.fprof --callers\`. ${aboutLocks}`,
        range: null,
      };
    }
    return {
      status: 'clear',
      title: 'The profiled functions spent little time scheduled out',
      evidence: `They were scheduled out ${inAll}. ${WHAT_SUSPEND_IS}`,
      advice: aboutLocks,
      range: null,
    };
  },
};

/** Longest first. The callers of `suspend` tell it for all functions; an excerpt may have only some of those. */
function sitesOf(run: Run, rows: readonly FunctionRow[]): Site[] {
  const accMsOf = new Map(rows.map(({ name, accMs }) => [name, accMs]));
  const sites =
    callsOf(run, SUSPEND)?.callers?.map(({ name, calls, accMs }) => ({ name, suspends: calls, suspendedMs: accMs })) ??
    rows.map(({ name, suspends, suspendedMs }) => ({ name, suspends: suspends ?? 0, suspendedMs: suspendedMs ?? 0 }));
  return sites
    .filter(({ suspends }) => suspends > 0)
    .map((site) => ({ ...site, accMs: accMsOf.get(site.name) ?? null }))
    .sort((a, b) => b.suspendedMs - a.suspendedMs);
}

/** Summed over the processes. An excerpt lacks some functions' own time, but not from its longest function. */
function profiledMs(run: Run, rows: readonly FunctionRow[], suspendedMs: number): number {
  const listedMs = rows.reduce((ms, row) => ms + row.ownMs, 0);
  return Math.max(suspendedMs + Math.max(statedOwnMs(run), listedMs), rows[0].accMs);
}

function describe({ name, suspends, suspendedMs, accMs }: Site): string {
  const ofAll = accMs === null ? '' : ` of ${inTenths(accMs)}`;
  return `Under ${name}, the process was scheduled out ${formatCountOf(suspends, 'time')}, for ${inTenths(suspendedMs)}${ofAll} ms.`;
}
