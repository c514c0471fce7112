import { z } from 'zod';
import { InputError } from '../errors';
import { defaultView } from './default-view';
import { SESSION_VERSION } from './layout';
import { viewNames } from '../view-names';

/** Ids name folders and zip entries, so they can hold no path. */
export const idSchema = z.string().regex(/^[a-z0-9-]{1,64}$/);
export const nameSchema = z.string().min(1).max(500);
/** Thirty thousand years either way. Much further, a time can no longer be shown as a date. */
export const timeSchema = z.number().min(-1e15).max(1e15);
export const rangeSchema = z.object({ from: timeSchema, to: timeSchema });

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

const comparisonViewSchema = z.object({
  align: z.enum(['start', 'clock']),
  /** On the shared axis. Null shows all of it. */
  visible: rangeSchema.nullable(),
  selection: rangeSchema.nullable(),
  tab: z.enum(['differences', 'charts']),
  /** The run that each side's charts show. Null is its first. */
  shown: z.object({ baseline: idSchema.nullable(), candidate: idSchema.nullable() }),
  /** The names of the chosen metric and distribution. */
  metric: z.string().nullable(),
  distribution: z.string().nullable(),
});

export const viewSchema = z.object({
  mode: z.enum(['run', 'compare', 'fleet']),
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
  comparison: comparisonViewSchema,
  fleetMetric: z.string().nullable(),
});

export const noteSchema = z.object({
  id: idSchema,
  /** Null for a note on the comparison or the fleet. */
  run: idSchema.nullable(),
  /** On the run's axis; null without one. */
  time: timeSchema.nullable(),
  text: z.string().min(1).max(10_000),
});

/** A run, or with a range a part of it. */
const memberSchema = z.object({ run: idSchema, range: rangeSchema.nullable() });

/** What is compared with what. A side is empty while the user is still choosing. */
export const comparisonPlanSchema = z.object({
  baseline: z.array(memberSchema),
  candidate: z.array(memberSchema),
  /** Left out after each start of a VM. Null finds it from the pauses. */
  warmUpMs: z.number().min(0).nullable().default(null),
  /** A change within this share is no change. Null is the default, 10%. */
  margin: z.number().min(0).max(10).nullable().default(null),
  /** The fleet's metric whose groups the sides are. Sides that were picked for differing prove no difference. */
  pickedBy: z.string().nullable().default(null),
});

/** Names come from paths and commands, and a long one must not make a session unreadable. */
const storedName = z.string().transform((name) => name.slice(0, 500));

const sourceSchema = z.object({ id: idSchema, name: storedName, offsetMs: timeSchema.nullable() });

const manifestSchema = z.object({
  version: z.literal(SESSION_VERSION),
  name: storedName,
  createdAt: z.iso.datetime(),
  runs: z
    .array(z.object({ id: idSchema, name: storedName, sources: z.array(sourceSchema) }))
    .refine((runs) => areDistinct(runs) && areDistinct(runs.flatMap(({ sources }) => sources)), 'an id is used twice'),
  notes: z.array(noteSchema),
  comparison: comparisonPlanSchema.nullable(),
  /** Whether each run is a node of one fleet. */
  fleet: z.boolean(),
  view: viewSchema,
});

/** What each older version needs to become the next. */
const upgraders: Partial<Record<number, (stored: StoredManifest) => StoredManifest>> = {
  1: (stored) => ({
    ...stored,
    version: 2,
    comparison: null,
    fleet: false,
    view: { ...defaultView(), ...stored.view },
  }),
};

const storedManifestSchema = z.looseObject({ version: z.int(), view: z.looseObject({}).optional() });
type StoredManifest = z.infer<typeof storedManifestSchema>;

/** A source's files, oldest first. It lies beside the evidence, so that recording never rewrites the manifest. */
const fileListSchema = z.array(
  z.object({
    name: storedName,
    /** Why the file is not whole, as the rest of a sentence about it. */
    damage: z.string().max(1000).optional(),
    /** Unread lines that were blanked when the session was shared. */
    blankedUnreadLines: z.int().min(0),
  }),
);

export type Manifest = z.infer<typeof manifestSchema>;
export type FileList = z.infer<typeof fileListSchema>;
export type Note = z.infer<typeof noteSchema>;
export type View = z.infer<typeof viewSchema>;
export type ComparisonPlan = z.infer<typeof comparisonPlanSchema>;
export type ComparisonView = z.infer<typeof comparisonViewSchema>;
export type Member = z.infer<typeof memberSchema>;
export type SideName = 'baseline' | 'candidate';
export type RunView = z.infer<typeof runViewSchema>;
export type EventRef = z.infer<typeof eventRefSchema>;
export type ViewName = (typeof viewNames)[number];
export type PanelName = (typeof panelNames)[number];
export type PauseChartName = (typeof pauseCharts)[number];

/** `where` names the session in errors. */
export function parseManifest(json: string, where: string): Manifest {
  const value = parseJson(json, where);
  const { version } = check(z.object({ version: z.int() }), value, where);
  if (version > SESSION_VERSION) {
    const cause = `was saved by a newer Stallsight (session format ${version}; this one reads up to ${SESSION_VERSION})`;
    throw new InputError(where, `${cause}. Update Stallsight to open it`);
  }
  let stored = check(storedManifestSchema, value, where);
  for (let upgrade; (upgrade = upgraders[stored.version]);) stored = upgrade(stored);
  return check(manifestSchema, stored, where);
}

export function parseFileList(json: string, where: string): FileList {
  return check(fileListSchema, parseJson(json, where), where);
}

function areDistinct(items: readonly { id: string }[]): boolean {
  return new Set(items.map(({ id }) => id)).size === items.length;
}

function parseJson(json: string, where: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new InputError(where, 'is a damaged session: its description is not valid JSON');
  }
}

function check<Value>(schema: z.ZodType<Value>, value: unknown, where: string): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(where, `is a damaged session: ${path.join('.')}: ${message}`);
}
