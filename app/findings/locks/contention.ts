import { formatCountOf, formatDuration } from '../../format';
import type { LockRow } from '../../api/figures';
import { ALL_LOCKS } from '../../model/lock-windows';
import type { Run, Slice } from '../../model/run';
import type { Range } from '../../model/time';
import { lockRanking } from '../../queries/figures/lock-ranking';
import { countsWaits, lockEvidence, lockFigures, sampleWaitMs } from '../../queries/figures/locks';
import type { Found } from '../../queries/find-events';
import { FINE_LOCK_THRESHOLD_MS, lockThresholds, unrecordedWaits } from '../../queries/lock-thresholds';
import { missingLocks } from '../../queries/missing';
import { recordedSpans } from '../../queries/waits';
import { HOW_TO_MEASURE } from '../../readers/beam/samples/blind-spots';
import { unchecked, type Rule, type Ruling } from '../rule';
import { beamAdvice, isEtsLock, jvmAdvice } from './advice';
import { recordedWindows } from './recorded-windows';
import { sampledWindows, suspectedStreaks, waitingThreads, type LockWindow } from './windows';

/** Threads waiting for one lock, on average over a window. A node has a scheduler a core; a JVM has threads to spare. */
const NOTABLE_SCHEDULERS = 0.1;
const NOTABLE_JVM_THREADS = 0.25;
const SEVERE_SCHEDULERS = 1;
const SEVERE_JVM_THREADS = 4;
/** However short the window. */
const NOTABLE_WAIT_MS = 100;
/** A suspected row already stands for two readings in a row, so this makes three. Two will do if far apart. */
const NOTABLE_STREAK = 2;
const NOTABLE_STREAK_MS = 3000;

const HOW_TO_RECORD = 'Attach to the JVM or, from JDK 17, record with `jcmd PID JFR.start locking-threshold=1ms`.';

export const lockContention: Rule = {
  name: 'lock-contention',
  leadsTo: ['run-queue-backlog', 'long-schedule'],
  check(run, range) {
    const missing = missingLocks(run);
    if (missing) {
      const remedies = missing.remedies.map(({ label, command }) => `${label}: \`${command}\``);
      return unchecked('Lock waits were not measured', missing.reason, `${remedies.join('. ')}.`);
    }
    const samples = run.slices('lockSamples', range);
    const counted = samples.filter(countsWaits);
    const windows = [...sampledWindows(counted, NOTABLE_WAIT_MS), ...recordedWindows(run, range)];
    const worst = worstOf(windows.filter(isNotable));
    if (worst) return measured(run, worst, range);
    const uncounted = samples.filter((slice) => !countsWaits(slice));
    if (uncounted.length > 0) return suspected(run, uncounted);
    return notFound(run, range, counted, worstOf(windows));
  },
};

function isNotable(window: LockWindow): boolean {
  const notable = window.samples ? NOTABLE_SCHEDULERS : NOTABLE_JVM_THREADS;
  return window.waitMs >= NOTABLE_WAIT_MS && waitingThreads(window) >= notable;
}

function worstOf(windows: LockWindow[]): LockWindow | undefined {
  return windows.sort((a, b) => waitingThreads(b) - waitingThreads(a)).at(0);
}

function subjectOf(name: string, id: string | null): string {
  if (name === ALL_LOCKS) return 'the VM’s locks taken together';
  if (!isEtsLock(name)) return name;
  return id ? `the ETS table ${id}` : `an ETS table (${name})`;
}

function waitingIn(run: Run, window: LockWindow): string {
  const subject = subjectOf(run.strings.textOf(window.name), run.strings.textOf(window.id));
  return (
    `threads waited ${formatDuration(window.waitMs)} in ${formatDuration(window.lengthMs)} for ${subject}: ` +
    `${waitingThreads(window).toFixed(2)} at a time on average`
  );
}

/** All waiting for the window's lock. It is summed over threads, so to rank beside pauses it is cut to the time covered. */
function lostTo(run: Run, { name, id, lengthMs }: LockWindow, range: Range | null): number {
  const [lockName, table] = [run.strings.textOf(name), run.strings.textOf(id) || null];
  const { ranking, waitMs, waitingThreads } = lockFigures(run, range);
  const waitedMs = ranking
    .filter((row) => row.name === lockName && row.id === table)
    .reduce((ms, row) => ms + (row.waitMs ?? 0) - (row.pausedMs ?? 0), 0);
  return Math.min(waitedMs, waitMs && waitingThreads ? waitMs / waitingThreads : lengthMs);
}

function heaviestSample({ placement, tables, from, to }: Slice): Found {
  let heaviest = from;
  for (let row = from; row < to; row++) if (sampleWaitMs(tables, row) > sampleWaitMs(tables, heaviest)) heaviest = row;
  return { placement, table: 'lockSamples', row: heaviest };
}

/** Among those that end in the window, which spares a pass over all later ones. */
function longestWait(run: Run, { name, range }: LockWindow): Found | undefined {
  let longest: Found | undefined;
  let longestMs = 0;
  for (const { placement, tables, from, to, shift } of run.timedSlices('waits', range)) {
    const { end, duration, kind } = tables.waits.columns;
    for (let row = from; row < to && (!longest || end[row] + shift <= (range?.to ?? Infinity)); row++) {
      if (kind[row] !== name || duration[row] <= longestMs) continue;
      longestMs = duration[row];
      longest = { placement, table: 'waits', row };
    }
  }
  return longest;
}

function measured(run: Run, window: LockWindow, within: Range | null): Ruling {
  const { range, samples } = window;
  const [name, id] = [run.strings.textOf(window.name), run.strings.textOf(window.id) || null];
  const rows = lockRanking(
    run,
    samples ? { range, samples: [samples] } : { range, waits: run.timedSlices('waits', range) },
  );
  const lock = rows.find((row) => row.name === name && row.id === id) as LockRow;
  const lostMs = window.lostMs ?? lostTo(run, window, within);
  const lost = formatDuration(lostMs);
  const isCut = lostMs < window.waitMs && lost !== formatDuration(window.waitMs);
  const details = [
    isCut && `That is summed over threads, so the time lost is only the ${lost} that the evidence covers.`,
    lock.about && `The table: ${lock.about}.`,
    !samples && lock.site && `Most of the waiting was in ${lock.site}.`,
    !samples && lock.pausedMs && 'Time in GC pauses is not counted.',
  ];
  return {
    status: 'found',
    title: `Lock contention on ${subjectOf(name, id)}`,
    evidence: [`${range ? 'At its worst' : 'In all'}, ${waitingIn(run, window)}.`, ...details]
      .filter(Boolean)
      .join(' '),
    advice: samples ? beamAdvice(lock, rows) : jvmAdvice(lock),
    range,
    isSevere: waitingThreads(window) >= (samples ? SEVERE_SCHEDULERS : SEVERE_JVM_THREADS),
    lostMs,
    worst: samples ? heaviestSample(samples) : longestWait(run, window),
  };
}

/** A VM that does not count locks can be suspected, and never cleared. */
function suspected(run: Run, samples: readonly Slice[]): Ruling {
  const blindSpots = run.facts.blindSpots?.locks ?? [];
  const remedy = blindSpots.find((spot) => spot.includes('lcnt:rt_mask')) ?? HOW_TO_MEASURE;
  // Findings set commands as code, and blind spots are plain text.
  const howToMeasure = remedy.replace(/erl -emu_type lcnt|lcnt:rt_mask\(.*?\)/g, '`$&`');
  const streaks = suspectedStreaks(samples);
  const [streak] = streaks
    .filter(
      ({ readings, range }) => readings >= NOTABLE_STREAK || (range && range.to - range.from >= NOTABLE_STREAK_MS),
    )
    .sort((a, b) => Math.sign(b.id) - Math.sign(a.id) || b.readings - a.readings);
  if (!streak) {
    const evidence =
      'The signs of contention, blocked schedulers and slow lookups in a table, were absent or did not last. They miss some contention.';
    const seen = streaks.length > 0 ? 'Only passing signs' : 'No sign';
    return unchecked(`${seen} of lock contention, and waits were not measured`, evidence, howToMeasure);
  }

  const [name, id, about] = [streak.name, streak.id, streak.about].map((text) => run.strings.textOf(text));
  const signs = `In ${formatCountOf(streak.readings + 1, 'reading')} in a row, ${id ? 'lookups in it were slow' : 'no table stood out'} (${about}).`;
  return {
    status: 'found',
    title: id
      ? `Lock contention suspected on ${subjectOf(name, id)}`
      : 'Lock contention suspected: schedulers are blocked',
    evidence: id
      ? signs
      : `${signs} A table with write_concurrency, another lock or a blocking NIF would all look like this.`,
    advice: id ? `${beamAdvice({ name, id, about }, [])} ${howToMeasure}` : howToMeasure,
    range: streak.range,
  };
}

function notFound(run: Run, range: Range | null, counted: readonly Slice[], worst: LockWindow | undefined): Ruling {
  if (lockEvidence(run) === 'derived') {
    return unchecked(
      'Lock waits were not measured',
      'Thread dumps show who was waiting at an instant, and not for how long.',
      'Attach to the JVM, or add a flight recording, to time the waits.',
    );
  }
  const isRecorded = recordedSpans(run).some((span) => !range || (span.from <= range.to && span.to >= range.from));
  if (counted.length === 0 && !isRecorded)
    return unchecked(
      'Lock waits were not measured in this range',
      'No evidence about locks covers it.',
      'Choose a wider range.',
    );
  if (counted.some(lacksTimes)) {
    return unchecked(
      'These lock counts cannot be judged',
      'This lcnt output does not say how long threads waited, or over how long it was counted.',
      'Print `lcnt:conflicts([{combine, false}])`, whose default columns have both.',
    );
  }
  const { unseenWaits } = run.facts;
  const seen = worst ? `At most, ${waitingIn(run, worst)}.` : 'No waiting was seen.';
  if (unseenWaits === 'ordered_set') {
    return unchecked(
      'The waits of an ordered_set could not all be counted',
      `${seen} But an ordered_set with write_concurrency met contention and replaced its locks, whose counters were lost.`,
      'Count for a few seconds with `lcnt:rt_opt({copy_save, true})`, then switch it off and open what `lcnt:save/1` wrote.',
    );
  }
  if (unseenWaits) {
    return unchecked(
      'Only some kinds of lock were recorded',
      `${seen} But the recording had jdk.${unseenWaits} switched off.`,
      HOW_TO_RECORD,
    );
  }
  const thresholds = lockThresholds(run);
  const limit = thresholds?.mostMs ? ` ${unrecordedWaits(thresholds)}.` : '';
  if (thresholds && thresholds.mostMs > FINE_LOCK_THRESHOLD_MS)
    return unchecked('No long lock waits, and short ones were not recorded', seen + limit, HOW_TO_RECORD);
  return { status: 'clear', title: 'No lock was waited for much', evidence: seen + limit, advice: '', range: null };
}

/** Whether some collisions have no wait, or a notable wait has no window to be a share of. */
function lacksTimes({ tables, from, to }: Slice): boolean {
  const { duration, firstDetail, detailCount } = tables.lockSamples.columns;
  const { waitMs } = tables.lockWaits.columns;
  for (let sample = from; sample < to; sample++) {
    for (let row = firstDetail[sample]; row < firstDetail[sample] + detailCount[sample]; row++)
      if (Number.isNaN(waitMs[row]) || (duration[sample] === 0 && waitMs[row] >= NOTABLE_WAIT_MS)) return true;
  }
  return false;
}
