import { median } from 'simple-statistics';
import type { Difference, Sides } from '../api/comparing';
import { formatBytes, formatDuration, uptimeAt } from '../format';
import { entryOf } from '../maps';
import type { VmFacts } from '../model/dataset';
import { axisOf } from '../queries/describe';
import type { Measurement } from './measurement';
import { definitions, type BaseName } from './metrics';
import { bySide, SIDES } from './sides';
import { formatMetric } from './wording';

/** Sides differ in a quantity if their medians are this far apart, and each lies outside the other's middle half. */
const UNLIKE = 1.2;
const LISTED_VALUES = 3;

const FACTS: [label: string, textOf: (facts: VmFacts) => string | number | undefined][] = [
  ['Runtime', ({ runtime }) => runtime],
  ['Version', ({ version }) => version],
  ['Collector', ({ collector }) => collector],
  ['CPUs', ({ cpus }) => cpus],
  ['GC workers', ({ gcWorkers }) => gcWorkers],
  ['Largest heap', ({ maxHeapBytes }) => maxHeapBytes && formatBytes(maxHeapBytes)],
];
export const LOAD_METRICS = ['allocation-rate', 'scheduler-utilisation'] as const satisfies BaseName[];

/** What a log does not say is left out, and is no difference. */
export function differencesBetween(sides: Sides<readonly Measurement[]>): Difference[] {
  const facts = bySide((side) => sides[side].map(({ part }) => part.whole.facts));
  const flags = bySide((side) => facts[side].flatMap(({ flags }) => (flags ? [new Map(flags.map(parseFlag))] : [])));
  const flagNames = new Set(SIDES.flatMap((side) => flags[side].flatMap((set) => [...set.keys()])));
  const quantity = (
    label: string,
    valueOf: (measurement: Measurement) => number | undefined,
    format: (value: number) => string,
    topic: Difference['topic'] = 'load',
  ): Difference[] => {
    const values = bySide((side) => sides[side].flatMap((measurement) => valueOf(measurement) ?? []));
    return areUnlike(values) ? [{ topic, label, ...bySide((side) => format(median(values[side]))) }] : [];
  };

  const length = quantity('Time measured', measuredMs, formatDuration);
  const uptime = quantity('Uptime at the end', uptimeMs, formatDuration).filter(
    ({ baseline, candidate }) => baseline !== length.at(0)?.baseline || candidate !== length.at(0)?.candidate,
  );

  return [
    ...FACTS.flatMap(([label, textOf]) =>
      inTexts(
        'vm',
        label,
        bySide((side) => facts[side].flatMap((each) => textOf(each) ?? []).map(String)),
      ),
    ),
    ...quantity('Young generation when collected', youngBytes, formatBytes, 'vm'),
    ...[...flagNames].sort().flatMap((name) =>
      inTexts(
        'flags',
        name,
        bySide((side) => flags[side].map((set) => set.get(name) ?? 'not set')),
      ),
    ),
    ...LOAD_METRICS.flatMap((name) =>
      quantity(
        definitions[name].label,
        ({ readings }) => readings.get(name)?.value,
        (value) => formatMetric(value, definitions[name].unit),
      ),
    ),
    ...length,
    ...uptime,
  ];
}

function parseFlag(flag: string): [name: string, value: string] {
  const toggle = /^-XX:([+-])(.*)/.exec(flag);
  if (toggle) return [`-XX:${toggle[2]}`, toggle[1] === '+' ? 'on' : 'off'];
  const [, name, value] = /^(-X[a-z]+(?=\d)|[^=]*)=?(.*)/.exec(flag) ?? [];
  const isBytes = /Size$/.test(name) && /^\d{7,}$/.test(value) && Number(value) % 2 ** 20 === 0;
  return [name, isBytes ? `${Number(value) / 2 ** 20}m` : value || 'set'];
}

function inTexts(topic: Difference['topic'], label: string, texts: Sides<string[]>): Difference[] {
  const [baseline, candidate] = SIDES.map((side) => new Set(texts[side]));
  const areSame = baseline.size === candidate.size && [...baseline].every((text) => candidate.has(text));
  if (baseline.size === 0 || candidate.size === 0 || areSame) return [];
  return [{ topic, label, ...bySide((side) => tallied(texts[side])) }];
}

function tallied(texts: readonly string[]): string {
  const counts = new Map<string, { count: number }>();
  for (const text of texts) entryOf(counts, text, () => ({ count: 0 })).count++;
  if (counts.size === 1) return texts[0];
  const commonest = [...counts].sort(([, a], [, b]) => b.count - a.count).slice(0, LISTED_VALUES);
  const more = counts.size > LISTED_VALUES ? [`${counts.size - LISTED_VALUES} more`] : [];
  return [...commonest.map(([text, { count }]) => `${text} (${count})`), ...more].join(', ');
}

function areUnlike({ baseline, candidate }: Sides<number[]>): boolean {
  if (baseline.length === 0 || candidate.length === 0) return false;
  const [lower, upper] = [baseline, candidate].sort((a, b) => median(a) - median(b));
  const mostlyBelow = (values: number[], limit: number): boolean =>
    values.filter((value) => value < limit).length >= values.length * 0.75;
  const negated = upper.map((value) => -value);
  return (
    median(upper) > median(lower) * UNLIKE && mostlyBelow(lower, median(upper)) && mostlyBelow(negated, -median(lower))
  );
}

/** The logs of JDK 9 and later list no flags, but show what the sizing ones did. */
function youngBytes({ part }: Measurement): number | undefined {
  let [bytes, collections] = [0, 0];
  for (const { tables, from, to } of part.slices('heap')) {
    const { youngBefore, youngAfter } = tables.heap.columns;
    for (let row = from; row < to; row++) {
      if (!(youngBefore[row] > youngAfter[row])) continue;
      bytes += youngBefore[row];
      collections++;
    }
  }
  return collections > 0 ? bytes / collections : undefined;
}

function measuredMs({ part }: Measurement): number | undefined {
  const axis = axisOf(part.whole);
  if (!axis || axis.clock === 'order') return undefined;
  return (part.extent.ranges ?? [axis.span]).reduce((ms, { from, to }) => ms + to - from, 0);
}

function uptimeMs(measurement: Measurement): number | undefined {
  const { whole, extent } = measurement.part;
  const axis = axisOf(whole);
  return (axis && uptimeAt(axis, extent.ranges?.at(-1)?.to ?? axis.span.to)) ?? undefined;
}
