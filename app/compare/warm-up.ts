import { median, medianAbsoluteDeviation } from 'simple-statistics';
import { rowCount, type Run } from '../model/run';
import { intersection, type Range } from '../model/time';
import { axisOf } from '../queries/describe';
import { pausePercentiles } from '../queries/percentiles';
import { ALL_ROWS, INSTANT_MS, NO_ROWS, Part } from './part';
import { pauses } from './subjects/pauses';

const BATCHES = 20;
const LEAST_PAUSES = 5 * BATCHES;
/** No more of a run than this is taken for warm-up. */
const LONGEST_SHARE = 0.25;
/** A batch is unsettled if its median pause is off by this factor, and by this many deviations of the settled ones. */
const UNSETTLED = { logFactor: Math.log(1.25), deviations: 4 };
const MAD_TO_DEVIATION = 1.4826;

export interface Settling {
  /** From the VM's start. */
  warmUpMs: number;
  settles: boolean;
}

/** Holds the first stretch of the longest life of the VM against its second half. */
export function settlingOf(run: Run): Settling {
  return run.memo('settling', () => {
    const settled = { warmUpMs: 0, settles: true };
    const life = livesOf(run).sort((a, b) => b.to - b.from - (a.to - a.from))[0] as Life | undefined;
    const part = life && new Part(run, { ranges: [life], untimed: NO_ROWS });
    if (!part || rowCount(part.slices('pauses')) < LEAST_PAUSES) return settled;

    const batches = part.batches(BATCHES, (dataset) => pauses.covers(dataset));
    const levels = batches.map((batch) => Math.log(pausePercentiles(batch.slices('pauses'), [50])[0]));
    const [third, fourth] = [levels.slice(BATCHES / 2, BATCHES * 0.75), levels.slice(BATCHES * 0.75)].map((quarter) =>
      quarter.filter(Number.isFinite),
    );
    if (third.length < 3 || fourth.length < 3) return settled;
    const level = median([...third, ...fourth]);
    // From neighbours, so that a drift does not pass for noise.
    const steps = [...third, ...fourth].flatMap((value, index, all) => (index > 0 ? value - all[index - 1] : []));
    const deviation = (medianAbsoluteDeviation(steps) * MAD_TO_DEVIATION) / Math.SQRT2;
    const tolerance = Math.max(UNSETTLED.logFactor, UNSETTLED.deviations * deviation);

    const firstSettled = levels.findIndex((value) => Math.abs(value - level) <= tolerance);
    const drifts = Math.abs(median(third) - median(fourth)) > tolerance;
    if (drifts || firstSettled < 0 || firstSettled > BATCHES * LONGEST_SHARE) return { warmUpMs: 0, settles: false };
    const end = batches[firstSettled].extent.ranges?.[0].from ?? life.from;
    // A log that begins long after the VM did shows no warm-up.
    const sawStart = life.from - life.start < (life.to - life.from) * LONGEST_SHARE;
    const sawChange = levels.slice(0, firstSettled).some(Number.isFinite);
    return { warmUpMs: sawStart && sawChange ? end - life.start : 0, settles: true };
  });
}

interface Life extends Range {
  /** Of the VM, or where that is unknown, of its evidence. */
  start: number;
}

function livesOf(run: Run): Life[] {
  const axis = axisOf(run);
  if (!axis || axis.clock === 'order') return [];
  return axis.lives.map(({ from, uptimeZero }, index) => ({
    start: uptimeZero ?? from,
    from: index === 0 ? axis.span.from : from,
    to: (axis.lives.at(index + 1)?.from ?? axis.span.to + INSTANT_MS) - INSTANT_MS,
  }));
}

/** The most that can be left out unasked, so that every run keeps most of its time. */
export function longestWarmUpMs(run: Run): number {
  const lives = livesOf(run);
  if (lives.length === 0) return Infinity;
  return Math.max(...lives.map(({ start, from, to }) => from - start + (to - from) * 2 * LONGEST_SHARE));
}

/** A whole run without the first stretch after each start of the VM. */
export function withoutWarmUp(run: Run, warmUpMs: number): { extent: Part['extent']; warmUp: Range[] } {
  const lives = warmUpMs > 0 ? livesOf(run) : [];
  const warmUp = lives.flatMap((life) => intersection(life, { from: -Infinity, to: life.start + warmUpMs }) ?? []);
  const rest = lives.flatMap((life) => intersection(life, { from: life.start + warmUpMs, to: Infinity }) ?? []);
  return { extent: { ranges: warmUp.length > 0 ? rest : null, untimed: ALL_ROWS }, warmUp };
}
