import { z } from 'zod';
import { InputError } from '../errors';
import { SESSION_VERSION } from './layout';

/** Ids name folders and zip entries, so they can hold no path. */
export const idSchema = z.string().regex(/^[a-z0-9-]{1,64}$/);
export const nameSchema = z.string().min(1).max(500);
export const rangeSchema = z.object({ from: z.number(), to: z.number() });

export const viewNames = ['locks', 'pauses', 'queues'] as const;
export const pauseCharts = ['pauses', 'heap', 'rates', 'histogram', 'percentiles', 'references', 'safepoints'] as const;
export const panelNames = ['flameGraph', 'threadDumps', 'cacheLines', 'counters', 'regions', 'functions'] as const;
export const selectableTables = [
  'pauses',
  'safepoints',
  'threadPauses',
  'jobs',
  'queueTables',
  'lockSamples',
  'waits',
  'threadDumps',
  'schedulerSamples',
] as const;

/** Names an event by its line, which stays true when a better reader rebuilds the tables. */
export const eventRefSchema = z.object({ table: z.enum(selectableTables), source: idSchema, line: z.int().min(1) });

const runViewSchema = z.object({
  /** Null shows the whole run. */
  visible: rangeSchema.nullable(),
  selection: rangeSchema.nullable(),
  event: eventRefSchema.nullable(),
});

export const viewSchema = z.object({
  /** The run on show. */
  run: idSchema.nullable(),
  layout: z.enum(['side-by-side', 'stacked']),
  enlarged: z.enum(viewNames).nullable(),
  /** How the axis is labelled where a run has both. */
  axis: z.enum(['wall', 'uptime']),
  pauseChart: z.enum(pauseCharts),
  /** What the user chose to see in a view. Without a choice, the view shows what its evidence suits. */
  panels: z.partialRecord(z.enum(viewNames), z.enum(['chart', ...panelNames])),
  runs: z.record(idSchema, runViewSchema),
});

export const noteSchema = z.object({
  id: idSchema,
  run: idSchema,
  /** On the run's axis; null for a run without one. */
  time: z.number().nullable(),
  text: z.string().min(1).max(10_000),
});

const sourceSchema = z.object({ id: idSchema, name: nameSchema, offsetMs: z.number().nullable() });

const manifestSchema = z.object({
  version: z.literal(SESSION_VERSION),
  name: nameSchema,
  createdAt: z.iso.datetime(),
  runs: z.array(z.object({ id: idSchema, name: nameSchema, sources: z.array(sourceSchema) })),
  notes: z.array(noteSchema),
  view: viewSchema,
});

/** A source's files, oldest first. It lies beside the evidence, so that recording never rewrites the manifest. */
const fileListSchema = z.array(
  z.object({
    name: nameSchema,
    /** Unread lines that were blanked when the session was shared. */
    blankedUnreadLines: z.int().min(0),
  }),
);

export type Manifest = z.infer<typeof manifestSchema>;
export type FileList = z.infer<typeof fileListSchema>;
export type Note = z.infer<typeof noteSchema>;
export type View = z.infer<typeof viewSchema>;
export type RunView = z.infer<typeof runViewSchema>;
export type EventRef = z.infer<typeof eventRefSchema>;
export type ViewName = (typeof viewNames)[number];
export type PanelName = (typeof panelNames)[number];
export type PauseChartName = (typeof pauseCharts)[number];

/** `where` names the session in errors. */
export function parseManifest(json: string, where: string): Manifest {
  const { version } = parse(z.object({ version: z.int() }), json, where);
  if (version > SESSION_VERSION) {
    const cause = `was saved by a newer Stallsight (session format ${version}; this one reads up to ${SESSION_VERSION})`;
    throw new InputError(where, `${cause}. Update Stallsight to open it`);
  }
  return parse(manifestSchema, json, where);
}

export function parseFileList(json: string, where: string): FileList {
  return parse(fileListSchema, json, where);
}

function parse<Value>(schema: z.ZodType<Value>, json: string, where: string): Value {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw new InputError(where, 'is a damaged session: its description is not valid JSON');
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(where, `is a damaged session: ${path.join('.')}: ${message}`);
}
