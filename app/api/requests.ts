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
  timeSchema,
  viewSchema,
} from '../session/manifest';
import { buckets, destination, nothing, ofRun, path, type RequestsOf } from './arguments';
import { comparingRequests } from './comparing';
import { libraryRequests } from './library';
import { liveRequests } from './live';
import { sharingRequests } from './sharing';

const ofSource = ofRun.extend({ source: idSchema });
const lineNumber = z.int().min(1);
const lineCount = z.int().min(1).max(2000);
const direction = z.enum(['next', 'previous']);

/** The argument of each method of `EngineApi`. The engine checks every request against it. */
export const requestSchemas = {
  ...comparingRequests,
  ...libraryRequests,
  ...liveRequests,
  ...sharingRequests,
  state: nothing,
  examples: nothing,
  open: z.object({ paths: z.array(path).min(1), follow: z.boolean(), into: destination }),
  paste: z.object({ text: z.string(), into: destination }),
  openExample: z.object({ id: idSchema }),
  cancel: nothing,
  closeSession: nothing,
  removeRun: ofRun,
  rename: z.object({ name: nameSchema }),
  addNote: noteSchema.omit({ id: true }),
  editNote: noteSchema.pick({ id: true, text: true }),
  removeNote: z.object({ id: idSchema }),
  setOffset: ofSource.extend({ offsetMs: timeSchema.nullable() }),
  setView: z.object({ session: idSchema, view: viewSchema }),
  overview: ofRun.extend({ buckets }),
  charts: ofRun.extend({ range: rangeSchema, buckets, pauseChart: z.enum(pauseCharts) }),
  figures: ofRun.extend({ range: rangeSchema.nullable() }),
  findings: ofRun.extend({ range: rangeSchema.nullable() }),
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

export type Requests = RequestsOf<typeof requestSchemas>;
