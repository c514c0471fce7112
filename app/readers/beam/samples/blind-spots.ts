import type { VmFacts } from '../../../model/dataset';
import type { Reading, Readings } from './tick';

type Spots = Required<NonNullable<VmFacts['blindSpots']>>;

/** Readings this far apart mean that sampling was slowed, not that a tick was a little late. */
const SLOWED_MS = 2500;
const SKIPPED_TICK_MS = 1500;

export const HOW_TO_MEASURE =
  'To measure the waits, restart the node on a lock-counting VM (erl -emu_type lcnt), call lcnt:rt_mask([db, scheduler]), and attach again.';

const WHY_UNCOUNTED: Readonly<Record<Reading<'uncounted'>, string>> = {
  stock: `This VM does not count locks, so contention can only be suspected. ${HOW_TO_MEASURE}`,
  masked:
    'This VM can count locks, but its mask left out ETS, and Stallsight does not change it. To measure the waits, call lcnt:rt_mask([db, scheduler]).',
  crowded:
    'This VM counts too many locks to collect them without harming it, so contention can only be suspected. lcnt:rt_mask([db, scheduler]) leaves out those of processes and ports.',
};

/** What one tick shows that the evidence cannot. The sentences hold no figures, so that each is said once. */
function spotsIn({ uncounted, signs, locks, pauses, mailboxes, schedulers }: Readings): Record<keyof Spots, unknown[]> {
  return {
    locks: [
      uncounted && WHY_UNCOUNTED[uncounted],
      signs &&
        'Timed lookups name a contended table, but miss one that has write_concurrency, one that is seldom locked for writing, and most on a node with only two schedulers.',
      signs?.blockedShare === null &&
        'Blocked schedulers cannot be seen on this node: that needs Linux and its schedstat.',
      typeof signs?.blockedShare === 'number' &&
        'Schedulers that are busy yet asleep name no lock: a blocking NIF or a starved virtual machine looks the same, and waits spent spinning are missed.',
      signs &&
        signs.readingsPerSweep > 1 &&
        'The node has many tables, so they are tried in turn, and short contention can be missed.',
      signs &&
        signs.ms > SKIPPED_TICK_MS &&
        'At times signs were looked for less often, to spare the node, so short contention can be missed.',
      locks &&
        'Only the categories in the node’s lcnt mask are counted, and waits for a lock that dies between two readings are lost.',
      locks?.treeChanged &&
        'An ordered_set with write_concurrency replaced its locks as it met contention, so its waits are a lower bound.',
      locks &&
        locks.ms > SLOWED_MS &&
        'Locks were read less often, to spare the node. lcnt:rt_mask([db, scheduler]) makes reading them cheaper.',
    ],
    pauses: [
      pauses?.thresholdMs === null &&
        'Long collections and schedules were not seen while the node had a system monitor of its own, which Stallsight leaves alone. From OTP 28, both can run.',
      pauses?.thresholdMs &&
        'A pause is timed by the clock, so it includes time for which the operating system did not run its scheduler.',
      pauses?.dropped && 'At times there were too many pauses to keep, and the shortest were left out.',
    ],
    queues: [
      schedulers && 'Run queues and mailboxes are read at instants, so a burst between two readings is missed.',
      schedulers && schedulers.ms > SLOWED_MS && 'At times the node was slow to answer, so it was read less often.',
      schedulers?.rested &&
        'To spare a node that collects or switches processes very often, short mailboxes were read less often, and microstates for only a part of the time. Those are left out where that part was busier or quieter than the whole.',
      mailboxes &&
        mailboxes.readingsPerSweep > 1 &&
        'The node has many processes, so unregistered ones are looked at in turn, and a long mailbox can be found late.',
    ],
  };
}

/** Adds what a tick shows to what is known. */
export function withBlindSpots(known: VmFacts['blindSpots'], readings: Readings): Spots {
  const found = spotsIn(readings);
  const merged = (view: keyof Spots): string[] => [
    ...new Set([...(known?.[view] ?? []), ...found[view].filter((spot) => typeof spot === 'string')]),
  ];
  return { locks: merged('locks'), pauses: merged('pauses'), queues: merged('queues') };
}
