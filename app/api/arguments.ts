import { z } from 'zod';
import { idSchema } from '../session/manifest';

// What the requests of several features have in common.

export const nothing = z.undefined();
export const path = z.string().min(1);
export const ofRun = z.object({ run: idSchema });
export const buckets = z.int().min(1).max(8192);

/**
 * Where opened evidence goes: a session of its own, another run of this session, or one of its runs.
 * While a run is live, `new-session` gives another run too, so that no recording stops unasked.
 */
export const destination = z.union([z.enum(['new-session', 'new-run']), ofRun]);

export type Destination = z.infer<typeof destination>;

export type RequestsOf<Schemas> = { [Method in keyof Schemas]: z.infer<Schemas[Method]> };
