import { quantileSorted, sum } from 'simple-statistics';
import type { Sides } from '../api/comparing';
import { bySide, SIDES } from '../chart/sides';
import { pauseFigures } from '../queries/figures/pauses';
import { ALL_TIME } from '../queries/waits';
import { durationsOf } from './durations';
import type { ListedMetric, Measurement } from './measurement';
import { metricName, type BaseName } from './metrics';

const OF_PAUSES: BaseName[] = ['stopped-share', 'pause-p50', 'pause-p99', 'stopped-per-gib'];
const OF_PARTS: BaseName[] = ['phase-mean', 'safepoint-reach', 'worker-idle-share'];
/** Equal runs on an overloaded machine differed by nearly this much. */
const MOST_RATIO = { pauses: 5, parts: 20 };
const ALIKE = Math.log(1.3);
const QUICKEST_SHARE = 0.1;
const LEAST_PAUSES = 20;
const LEADING_SHARE = 2 / 3;
/** A collector that is let run keeps at least one CPU busy. */
const STARVED_CPUS = 0.8;
/** Of the logarithm of the ratio between the mean pauses. */
const EXPLAINED_SHARE = 0.6;

/** The sign, if any, that other load on the machine is all that sets two runs apart in a metric. */
export function busyMachineSign(metric: ListedMetric, logRatio: number, sides: Sides<Measurement>): string | null {
  const isPart = OF_PARTS.includes(metric.base);
  if (!isPart && !OF_PAUSES.includes(metric.base)) return null;
  if (Math.abs(logRatio) >= Math.log(MOST_RATIO[isPart ? 'parts' : 'pauses'])) return null;
  if (waitedForCpu(sides)) return 'The longer pauses went on waiting for a CPU, as on a busy machine.';
  // A longer tail alone is the very change that a p99 is there to show.
  return metric.base !== 'pause-p99' && haveLikeQuickPauses(sides, isPart ? null : metric.of)
    ? 'The quickest pauses are alike, as when other load on the machine slows the rest.'
    : null;
}

function waitedForCpu(sides: Sides<Measurement>): boolean {
  const [quick, slow] = SIDES.map((side) => {
    const { cpu, totalMs, count } = pauseFigures(sides[side].part, ALL_TIME);
    return { meanMs: totalMs / count, cpus: cpu ? (cpu.userMs + cpu.sysMs) / totalMs : NaN };
  }).sort((a, b) => a.meanMs - b.meanMs);
  const [longer, hungrier] = [Math.log(slow.meanMs / quick.meanMs), Math.log(quick.cpus / slow.cpus)];
  return longer >= ALIKE && slow.cpus > 0 && slow.cpus < STARVED_CPUS && hungrier >= longer * EXPLAINED_SHARE;
}

/** Other load lengthens the pauses that it hits and spares the rest, while more work lengthens the quickest too. */
function haveLikeQuickPauses(sides: Sides<Measurement>, kind: string | null): boolean {
  const { baseline, candidate } = bySide((side) => leadingKindOf(sides[side]));
  if (!baseline || baseline.name !== candidate?.name || (kind !== null && kind !== baseline.name)) return false;
  const [before, after] = SIDES.map((side) => sides[side].readings.get('pause-rate')?.value ?? 1);
  const areAlike = (a: number, b: number): boolean => Math.abs(Math.log(a / b)) < ALIKE;
  return areAlike(before, after) && areAlike(baseline.quickMs, candidate.quickMs);
}

/** The kind of pause that takes most of the time, and how long its quickest take once the heap has filled. */
function leadingKindOf({ part, readings }: Measurement): { name: string; quickMs: number } | null {
  return part.whole.memo(`leading kind of ${JSON.stringify(part.extent)}`, () => {
    const totalMs = durationsOf(part, 'pauses').reduce((ms, each) => ms + each, 0);
    const prefix = metricName('pause-count', '');
    for (const name of [...readings.keys()].flatMap((key) =>
      key.startsWith(prefix) ? key.slice(prefix.length) : [],
    )) {
      const durations = [...durationsOf(part, 'pauses', name)];
      if (durations.length < LEAST_PAUSES || sum(durations) < totalMs * LEADING_SHARE) continue;
      const later = durations.slice(durations.length / 2).sort((a, b) => a - b);
      return { name, quickMs: quantileSorted(later, QUICKEST_SHARE) };
    }
    return null;
  });
}
