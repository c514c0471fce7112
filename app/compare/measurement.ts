import { entryOf } from '../maps';
import type { Run } from '../model/run';
import { definitions, metricName, metricNamed, type TestedMetric } from './metrics';
import { Part, type Extent } from './part';
import { counters } from './subjects/counters';
import { blockedThreads, lockWaits } from './subjects/locks';
import { pauses, threadPauses } from './subjects/pauses';
import { schedulers, workers } from './subjects/queues';
import { references } from './subjects/references';
import type { Reading, Subject } from './subjects/subject';

const SUBJECTS = [pauses, threadPauses, references, lockWaits, blockedThreads, workers, schedulers, counters];
/** Of one metric's kinds, phases, locks or counters, those with the largest values are listed. */
const MOST_DETAILS = 20;

export interface NamedRun {
  id: string;
  name: string;
  run: Run;
}

type Readings = Map<string, Reading>;

/** Every metric of one part of a run. Batches are measured when a test first asks for them. */
export class Measurement {
  readonly readings: Readings = new Map();
  private readonly subjects = new Map<string, Subject>();
  private readonly batches = new Map<string, Readings[]>();

  private constructor(readonly part: Part) {
    const datasets = part.sources.flatMap((source) => source.datasets);
    for (const subject of SUBJECTS.filter((subject) => datasets.some((dataset) => subject.covers(dataset)))) {
      for (const [name, reading] of read(subject, part)) {
        this.readings.set(name, reading);
        this.subjects.set(name, subject);
      }
    }
  }

  /** Kept until the run changes. */
  static of(run: Run, extent: Extent): Measurement {
    return run.memo(`measurement of ${JSON.stringify(extent)}`, () => new Measurement(new Part(run, extent)));
  }

  readingOf(metric: ListedMetric): Reading | null {
    return readingIn(this.readings, metric);
  }

  /** Null for a batch that does not tell. */
  inBatches(metric: ListedMetric, count: number): (Reading | null)[] {
    const subject = this.subjects.get(metric.name) ?? this.subjects.get(metric.base);
    if (!subject) return [];
    const batches = entryOf(this.batches, `${SUBJECTS.indexOf(subject)} ${count}`, () =>
      this.part.batches(count, (dataset) => subject.covers(dataset)).map((batch) => read(subject, batch)),
    );
    return batches.map((readings) => readingIn(readings, metric));
  }
}

export interface ListedMetric extends TestedMetric {
  zeroIfAbsent: boolean;
}

function read(subject: Subject, part: Part): Readings {
  const readings: Readings = new Map();
  subject.read(part, (base, of, reading) => {
    if (Number.isFinite(reading.value)) readings.set(metricName(base, of), reading);
  });
  return readings;
}

function readingIn(readings: Readings, { name, base, zeroIfAbsent }: ListedMetric): Reading | null {
  const whole = readings.get(base);
  const isZero = zeroIfAbsent && whole !== undefined && whole.itemised !== false;
  return readings.get(name) ?? (isZero ? { value: 0, weight: whole.weight, method: whole.method } : null);
}

/** The metrics that matter in any of the measurements, in the order of their definitions. */
export function metricsIn(measurements: readonly Measurement[]): ListedMetric[] {
  const byName = new Map<string, Reading[]>();
  for (const { readings } of measurements)
    for (const [name, reading] of readings) entryOf(byName, name, () => []).push(reading);
  // A lock is listed by table if every run names its tables, and otherwise by class.
  const isItemised = (name: string): boolean => byName.get(name)?.every(({ itemised }) => itemised) ?? false;
  // Runs of one kind of pause each, but not the same one, differ in their kinds.
  const kinds = [...byName.keys()].filter((name) => name.startsWith('pause-count:'));

  const listed = [...byName].flatMap(([name, readings]) => {
    const metric = metricNamed(name);
    const [{ within, zeroIfAbsent = false }] = readings;
    const matters = readings.some(({ minor }) => !minor) || (kinds.length > 1 && kinds.includes(name));
    const isShownOtherwise = within ? !isItemised(within) : metric.of !== null && isItemised(name);
    if (!matters || isShownOtherwise) return [];
    return { metric: { ...metric, zeroIfAbsent }, largest: Math.max(...readings.map(({ value }) => value)) };
  });
  const inOrder = Object.keys(definitions).flatMap((base) =>
    listed
      .filter(({ metric }) => metric.base === base)
      .sort((a, b) => Number(a.metric.of !== null) - Number(b.metric.of !== null) || b.largest - a.largest)
      .slice(0, MOST_DETAILS + 1)
      .map(({ metric }) => metric),
  );
  const topics = [...new Set(inOrder.map(({ topic }) => topic))];
  return inOrder.sort((a, b) => topics.indexOf(a.topic) - topics.indexOf(b.topic) || Number(b.main) - Number(a.main));
}
