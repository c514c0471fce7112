import { z } from 'zod';
import { nameSchema } from '../session/manifest';
import { destination, nothing, ofRun, path, type RequestsOf } from './arguments';
import type { LocalJvm } from './jvms';
import type { LocalNode } from './nodes';

/** One argument of a program. It is never shell text, and can never pass for an option. */
const argument = z
  .string()
  .min(1, 'must not be empty')
  .max(1000)
  .regex(/^(?!-)/, 'must not begin with a dash')
  .regex(/^\P{Cc}*$/u, 'must not hold control characters');

/** A program whose output is a log. A form can check its fields with this, and show `commandText` of the result. */
export const liveCommandSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('ssh'),
    /** `host`, `user@host`, or a name from the ssh configuration. */
    host: argument.regex(/^[\w.@:%+=,-]+$/, 'must be a host name, or user@host'),
    /** The log on that host. A relative path, or one that begins with `~/`, starts at the home folder. */
    path: argument,
    port: z.int().min(1).max(65535).optional(),
    identityFile: argument.optional(),
    configFile: argument.optional(),
  }),
  z.object({
    kind: z.literal('kubectl'),
    /** A pod, or `deployment/name`. */
    pod: argument,
    container: argument.optional(),
    namespace: argument.optional(),
    context: argument.optional(),
  }),
  z.object({ kind: z.literal('docker'), container: argument }),
  /** `user`: the unit is one of the user's own, as with `systemctl --user`. */
  z.object({ kind: z.literal('journal'), unit: argument, user: z.boolean().optional() }),
  /** The one kind that is shell text: the user wrote it as such. */
  z.object({ kind: z.literal('shell'), line: z.string().trim().min(1, 'must not be empty').max(10_000) }),
]);

export type LiveCommand = z.infer<typeof liveCommandSchema>;

export const liveRequests = {
  machine: nothing,
  attachJvm: z.object({ pid: z.int().min(1), into: destination }),
  attachNode: z.object({
    node: nameSchema,
    /** `host:port`, to connect without asking epmd, as through a tunnel. */
    address: nameSchema.nullable(),
    cookie: z.union([z.literal('home'), z.object({ file: path }), z.object({ text: z.string().min(1).max(4096) })]),
    into: destination,
  }),
  followCommand: z.object({ command: liveCommandSchema, into: destination }),
  follow: ofRun,
  resume: ofRun,
  stopFollowing: ofRun,
};

type Requests = RequestsOf<typeof liveRequests>;

export interface LiveApi {
  machine(): Promise<Machine>;
  /** These go live as `open` does with `follow`. `stopFollowing` detaches. */
  attachJvm(request: Requests['attachJvm']): Promise<void>;
  attachNode(request: Requests['attachNode']): Promise<void>;
  /** Rejects, with its error output, if the command fails at once. From then on it is restarted whenever it ends. */
  followCommand(request: Requests['followCommand']): Promise<void>;
  follow(request: Requests['follow']): Promise<void>;
  /** Goes on with what `LiveState.resumable` lists, and catches up with what was written meanwhile. */
  resume(request: Requests['resume']): Promise<void>;
  stopFollowing(request: Requests['stopFollowing']): Promise<void>;
}

/**
 * Part of each run's state. Paths that `open` follows can be files, folders, patterns (`gc-%p-%t.log`, `*`), or
 * files that do not exist yet, so a live run may have no source so far.
 */
export interface LiveState {
  /** What is followed now. Empty unless the run is live. */
  feeds: FeedStatus[];
  /** The paths and command lines that `resume` would follow, to be shown with the offer. Empty if there are none. */
  resumable: string[];
}

export interface FeedStatus {
  /** A log, a pattern or a command, by its short name. */
  name: string;
  /** `waiting`: no such file exists. `retrying`: the command ended or the file cannot be read. */
  state: 'following' | 'waiting' | 'retrying';
  /** While retrying, why: "ended with status 255: Connection refused". */
  cause: string | null;
  /** When the next attempt comes, in epoch milliseconds. */
  retryAt: number | null;
  /** How often a command has been started again. */
  restarts: number;
}

/** What can be attached on this machine. `changes` say beforehand what attaching will change. */
export interface Machine {
  jvms: (LocalJvm & { changes: string[] })[];
  nodes: LocalNode[];
  nodeChanges: string[];
  /** Whether the user has an `.erlang.cookie`, which serves for the nodes in `nodes`. */
  hasHomeCookie: boolean;
}
