import { z } from 'zod';
import {
  eventRefSchema,
  idSchema,
  nameSchema,
  noteSchema,
  panelNames,
  pauseCharts,
  rangeSchema,
  selectableTables,
  viewSchema,
} from '../session/manifest';

const nothing = z.undefined();
const path = z.string().min(1);
const ofRun = z.object({ run: idSchema });
const ofSource = ofRun.extend({ source: idSchema });
const buckets = z.int().min(1).max(8192);
const lineNumber = z.int().min(1);
const lineCount = z.int().min(1).max(2000);
const direction = z.enum(['next', 'previous']);

/**
 * Where opened evidence goes: a session of its own, another run of this session, or one of its runs.
 * While a run is live, `new-session` gives another run too, so that no recording stops unasked.
 */
const destination = z.union([z.enum(['new-session', 'new-run']), ofRun]);

/** The argument of each method of `EngineApi`. The engine checks every request against it. */
export const requestSchemas = {
  state: nothing,
  library: nothing,
  examples: nothing,
  open: z.object({ paths: z.array(path).min(1), follow: z.boolean(), into: destination }),
  paste: z.object({ text: z.string(), into: destination }),
  openExample: z.object({ id: idSchema }),
  machine: nothing,
  attachJvm: z.object({ pid: z.int().min(1), into: destination }),
  attachNode: z.object({
    node: nameSchema,
    /** `host:port`, to connect without asking epmd, as through a tunnel. */
    address: nameSchema.nullable(),
    cookie: z.union([z.literal('home'), z.object({ file: path }), z.object({ text: z.string().min(1).max(4096) })]),
    into: destination,
  }),
  cancel: nothing,
  closeSession: nothing,
  follow: ofRun,
  stopFollowing: ofRun,
  removeRun: ofRun,
  rename: z.object({ name: nameSchema }),
  addNote: noteSchema.omit({ id: true }),
  removeNote: z.object({ id: idSchema }),
  setOffset: ofSource.extend({ offsetMs: z.number().nullable() }),
  setView: z.object({ session: idSchema, view: viewSchema }),
  saveAs: z.object({ path }),
  overview: ofRun.extend({ buckets }),
  charts: ofRun.extend({ range: rangeSchema, buckets, pauseChart: z.enum(pauseCharts) }),
  figures: ofRun.extend({ range: rangeSchema.nullable() }),
  /** `visible` is what charts cover, and `range` what figures do. */
  panel: ofRun.extend({
    name: z.enum(panelNames),
    range: rangeSchema.nullable(),
    visible: rangeSchema.nullable(),
    buckets,
  }),
  calls: ofRun.extend({ name: z.string() }),
  event: ofRun.extend({ ref: eventRefSchema }),
  eventAt: ofRun.extend({
    tables: z.array(z.enum(selectableTables)),
    time: z.number(),
    durationMs: z.number().optional(),
  }),
  eventBeside: ofRun.extend({ ref: eventRefSchema.nullable(), time: z.number(), direction }),
  longestEvent: ofRun.extend({
    range: rangeSchema.nullable(),
    kind: z.string().optional(),
    site: z.string().optional(),
    table: z.enum(selectableTables).optional(),
  }),
  lines: ofSource.extend({ from: lineNumber, count: lineCount }),
  unreadLines: ofSource.extend({ from: lineNumber, count: lineCount }),
  search: ofSource.extend({ text: z.string().min(1).max(1000), from: z.int().min(0), direction }),
};

export type Requests = { [Method in keyof typeof requestSchemas]: z.infer<(typeof requestSchemas)[Method]> };
export type Destination = z.infer<typeof destination>;
