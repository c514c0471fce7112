import type { Sides } from '../api/comparing';
import { pauseFigures } from '../queries/figures/pauses';
import { percentilesOf } from '../queries/percentiles';
import { ALL_TIME } from '../queries/waits';
import { durationsOf } from './durations';
import type { ListedMetric, Measurement } from './measurement';
import { metricName, type BaseName } from './metrics';
import { bySide, SIDES } from './sides';

const OF_PAUSES: BaseName[] = ['stopped-share', 'pause-p50', 'pause-p99', 'stopped-per-gib'];
const OF_PARTS: BaseName[] = ['phase-mean', 'safepoint-reach', 'worker-idle-share'];
/** Equal runs on an overloaded machine differed by nearly this much. */
const MOST_RATIO = { pauses: 10, parts: 20 };
const ALIKE = Math.log(1.3);
/** Under the heaviest load that was recorded, about this many pauses in 100 still ran undisturbed. */
const QUICKEST_PERCENTILE = 2;
/** Where the typical pause is this many times the quickest, that one may have been slowed too, by up to the second. */
const CROWDED = { spread: 3, alike: Math.log(1.6) };
const LEAST_PAUSES = 20;
const LEADING_SHARE = 2 / 3;
/** A collector that is let run keeps at least one CPU busy. */
const STARVED_CPUS = 0.8;
/** Of the logarithm of the ratio between the mean pauses. */
const EXPLAINED_SHARE = 0.6;
const LIKE_QUICK_PAUSES = 'The quickest pauses are alike, as when other load on the machine slows the rest.';

/** The kind of pause that takes most of the time. */
interface LeadingKind {
  name: string;
  /** These two are of the later half, when the heap has filled. */
  quickMs: number;
  medianMs: number;
  quickEverMs: number;
  meanMs: number;
}

/** The sign, if any, that other load on the machine is all that sets two runs apart in a metric. */
export function busyMachineSign(metric: ListedMetric, logRatio: number, sides: Sides<Measurement>): string | null {
  if (metric.base === 'pause-rate') return slowedService(logRatio, sides);
  const isPart = OF_PARTS.includes(metric.base);
  if (!isPart && !OF_PAUSES.includes(metric.base)) return null;
  const isVast = Math.abs(logRatio) >= Math.log(MOST_RATIO[isPart ? 'parts' : 'pauses']);
  if (isVast && !(isPart && isWithinSpread(metric, sides))) return null;
  if (waitedForCpu(sides)) return 'The longer pauses went on waiting for a CPU, as on a busy machine.';
  // A longer tail alone is the very change that a p99 is there to show.
  return metric.base !== 'pause-p99' && haveLikeQuickPauses(sides, logRatio, isPart ? null : metric.of)
    ? LIKE_QUICK_PAUSES
    : null;
}

/** A service that waits for a CPU allocates less, so its pauses are fewer as well as longer. */
function slowedService(logRatio: number, sides: Sides<Measurement>): string | null {
  const [before, after] = SIDES.map((side) => sides[side].readings.get('pause-p50')?.value ?? NaN);
  const longer = Math.log(after / before);
  const areFewerAndLonger = -longer * Math.sign(logRatio) >= ALIKE;
  return areFewerAndLonger && haveLikeQuickPauses(sides, longer, null) ? LIKE_QUICK_PAUSES : null;
}

function waitedForCpu(sides: Sides<Measurement>): boolean {
  const [quick, slow] = SIDES.map((side) => {
    const { cpu, totalMs, count } = pauseFigures(sides[side].part, ALL_TIME);
    return { meanMs: totalMs / count, cpus: cpu ? (cpu.userMs + cpu.sysMs) / totalMs : NaN };
  }).sort((a, b) => a.meanMs - b.meanMs);
  const [longer, hungrier] = [Math.log(slow.meanMs / quick.meanMs), Math.log(quick.cpus / slow.cpus)];
  return longer >= ALIKE && slow.cpus > 0 && slow.cpus < STARVED_CPUS && hungrier >= longer * EXPLAINED_SHARE;
}

/** One lost time slice multiplies a short phase, so its length is held against what load may have added to a pause. */
function isWithinSpread(metric: ListedMetric, sides: Sides<Measurement>): boolean {
  const kinds = SIDES.flatMap((side) => leadingKindOf(sides[side]) ?? []);
  const spreadMs = Math.max(...kinds.map(({ meanMs, quickMs }) => meanMs - quickMs));
  return SIDES.every((side) => (sides[side].readingOf(metric)?.value ?? Infinity) < spreadMs);
}

/** Other load lengthens the pauses that it hits and spares the rest, while more work lengthens the quickest too. */
function haveLikeQuickPauses(sides: Sides<Measurement>, logRatio: number, kind: string | null): boolean {
  const { baseline, candidate } = bySide((side) => leadingKindOf(sides[side]));
  if (!baseline || baseline.name !== candidate?.name || (kind !== null && kind !== baseline.name)) return false;
  const [before, after] = SIDES.map((side) => sides[side].readings.get('pause-rate')?.value ?? 1);
  // Load slows the service too, so it never makes pauses more frequent.
  if (Math.log(after / before) * Math.sign(logRatio) >= ALIKE) return false;
  const [quick, slow] = [baseline, candidate].sort((a, b) => a.quickMs - b.quickMs);
  // Half of a short run can lack an undisturbed pause.
  const slowFloorMs = slow.quickEverMs * Math.exp(ALIKE) > quick.quickMs ? slow.quickEverMs : slow.quickMs;
  const isCrowded = slow.medianMs >= slowFloorMs * CROWDED.spread;
  return Math.log(slowFloorMs / quick.quickMs) < (isCrowded ? CROWDED.alike : ALIKE);
}

function leadingKindOf({ part, readings }: Measurement): LeadingKind | null {
  return part.whole.memo(`leading kind of ${JSON.stringify(part.extent)}`, () => {
    const totalMs = durationsOf(part, 'pauses').reduce((ms, each) => ms + each, 0);
    const prefix = metricName('pause-count', '');
    for (const name of [...readings.keys()].flatMap((key) =>
      key.startsWith(prefix) ? key.slice(prefix.length) : [],
    )) {
      const durations = durationsOf(part, 'pauses', name);
      const ownMs = durations.reduce((ms, each) => ms + each, 0);
      if (durations.length < LEAST_PAUSES || ownMs < totalMs * LEADING_SHARE) continue;
      const [quickMs, medianMs] = percentilesOf(durations.slice(durations.length / 2), [QUICKEST_PERCENTILE, 50]);
      const [quickEverMs] = percentilesOf(durations, [QUICKEST_PERCENTILE]);
      return { name, quickMs, medianMs, quickEverMs, meanMs: ownMs / durations.length };
    }
    return null;
  });
}
