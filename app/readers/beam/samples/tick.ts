// One line of a node's samples. Sessions store these, so fields may be added but never change their meaning.
import { z } from 'zod';
import { microstates, threadTypes } from '../../../model/schedulers';

const VERSION = 1;
export const LINE_START = '{"beamSamples":';

export const pauseEvents = ['long_gc', 'long_schedule'] as const;

/** Why locks are not counted: an ordinary VM, a mask without `db`, or too many locks to collect harmlessly. */
export const uncountedReasons = ['stock', 'masked', 'crowded'] as const;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the types below are inferred from it
function buildShapes() {
  /** Epoch milliseconds by the node's clock, at the end of what is reported. */
  const at = z.number().min(0).max(8.64e15);
  const amount = z.number().min(0);
  const share = z.number().min(0).max(1);
  /** A reading with `ms` covers that long, and its counts are of that time alone. */
  const interval = { at, ms: amount };
  /** How many readings it takes to look at every process, or every table, once. */
  const readingsPerSweep = amount;

  const tableFacts = z.object({
    type: z.enum(['set', 'ordered_set', 'bag', 'duplicate_bag']),
    size: amount,
    readConcurrency: z.boolean(),
    writeConcurrency: z.enum(['true', 'false', 'auto']),
  });

  /** Type, number, utilisation, run-queue length, and the share of each of `microstates`. */
  const thread = z.tuple([
    z.enum(threadTypes),
    amount,
    share.nullable(),
    amount.nullable(),
    z.array(share).length(microstates.length).nullable(),
  ]);

  const lock = z.object({
    name: z.string(),
    table: z.string().optional(),
    tries: amount,
    collisions: amount,
    waitMs: amount,
    /** The lines of the VM's source that took a whole-table lock. */
    sites: z.array(z.object({ site: z.string(), waitMs: amount })).optional(),
    /** How many tables have this name. `facts` then has the size of all together. */
    namesakes: amount.optional(),
    facts: tableFacts.optional(),
  });

  const readings = z
    .object({
      attached: z.object({
        at,
        release: z.string(),
        zoneMinutes: z.number().min(-1440).max(1440),
        /** How the connection before this one ended. */
        after: z.enum(['restart', 'disconnection']).optional(),
      }),
      schedulers: z.object({
        ...interval,
        threads: z.array(thread),
        /** Microstate accounting was left off, to spare the node. */
        rested: z.boolean().optional(),
      }),
      pauses: z.object({
        /** Null while another system monitor has the place. */
        thresholdMs: amount.nullable(),
        /** The shortest, where there were too many. */
        dropped: amount,
        events: z.array(z.object({ ...interval, event: z.enum(pauseEvents), process: z.string() })),
      }),
      mailboxes: z.object({
        at,
        readingsPerSweep,
        longest: z.array(z.object({ process: z.string(), messages: amount })),
      }),
      locks: z.object({
        ...interval,
        waits: z.array(lock),
        /** An ordered_set with write_concurrency met contention, of which `waits` has only a part. */
        treeChanged: z.boolean().optional(),
      }),
      uncounted: z.enum(uncountedReasons),
      signs: z.object({
        ...interval,
        blockedShare: share.nullable(),
        readingsPerSweep,
        /** The tables in which lookups were often slow. */
        lookups: z.array(z.object({ table: z.string(), facts: tableFacts, medianUs: amount })),
      }),
    })
    .partial();

  return { readings, thread, lock, tableFacts };
}

type Shapes = ReturnType<typeof buildShapes>;
let built: Shapes | undefined;

/** Built on first use, which most commands never come to. */
export function shapes(): Shapes {
  return (built ??= buildShapes());
}

export type Readings = z.infer<Shapes['readings']>;
export type Reading<Part extends keyof Readings> = NonNullable<Readings[Part]>;
export type ThreadReading = z.infer<Shapes['thread']>;
export type LockReading = z.infer<Shapes['lock']>;
export type TableFacts = z.infer<Shapes['tableFacts']>;

export function lineOf(parts: Readings): string {
  return JSON.stringify({ beamSamples: VERSION, ...parts });
}

/** Fields that are not declared here are dropped. Null for a line that is cut or damaged. */
export function parseLine(text: string): Readings | 'newer' | null {
  try {
    const json = JSON.parse(text) as { beamSamples: number };
    return json.beamSamples > VERSION ? 'newer' : shapes().readings.parse(json);
  } catch {
    return null;
  }
}
