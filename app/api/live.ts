import { z } from 'zod';
import { nameSchema } from '../session/manifest';
import { destination, nothing, ofRun, path, type RequestsOf } from './arguments';
import type { LocalJvm } from './jvms';
import type { LocalNode } from './nodes';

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
  follow: ofRun,
  stopFollowing: ofRun,
};

type Requests = RequestsOf<typeof liveRequests>;

export interface LiveApi {
  machine(): Promise<Machine>;
  /** These go live as `open` does with `follow`. `stopFollowing` detaches. */
  attachJvm(request: Requests['attachJvm']): Promise<void>;
  attachNode(request: Requests['attachNode']): Promise<void>;
  follow(request: Requests['follow']): Promise<void>;
  stopFollowing(request: Requests['stopFollowing']): Promise<void>;
}

/** What can be attached on this machine. `changes` say beforehand what attaching will change. */
export interface Machine {
  jvms: (LocalJvm & { changes: string[] })[];
  nodes: LocalNode[];
  nodeChanges: string[];
  /** Whether the user has an `.erlang.cookie`, which serves for the nodes in `nodes`. */
  hasHomeCookie: boolean;
}
