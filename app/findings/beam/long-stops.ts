import { formatDuration } from '../../format';
import type { Dataset } from '../../model/dataset';
import type { Run } from '../../model/run';
import type { Range } from '../../model/time';
import { blindSpotsOf } from '../../queries/missing';
import { Episode, threadPausesOf } from '../episode';
import { clear, sentences, unchecked, type Ruling } from '../rule';
import { isWatched } from '../watched';
import { ATTACH, hasNode } from './node';

/** A stop is timed by the clock, so a busy host makes many that are shorter. */
const MIN_MS = 100;

interface Words {
  subject: string;
  noun: string;
  title: (process: string, longest: string) => string;
  effect: string;
  advice: string;
}

/** Judges the system monitor's reports of one kind. */
export function checkLongStops(
  run: Run,
  range: Range | null,
  kind: 'Long GC' | 'Long schedule',
  words: Words,
): Ruling | null {
  if (!hasNode(run)) return null;
  const id = run.strings.idOf(kind);
  const stops = new Episode('threadPauses', threadPausesOf(run, range, kind, MIN_MS));
  const { worst } = stops;
  if (worst && stops.isCostly) {
    const process = run.strings.textOf(worst.placement.dataset.tables.threadPauses.columns.thread[worst.row]);
    const evidence = sentences(
      `There ${stops.count > 1 ? 'were' : 'was'} ${stops.describe(words.noun)}.`,
      words.effect,
    );
    return stops.found(words.title(process, formatDuration(stops.worstMs)), evidence, words.advice);
  }
  // A log of the monitor's messages shows only the kinds that it was set to report.
  const wouldShow = ({ facts, tables: { threadPauses } }: Dataset): boolean =>
    facts.processPauseThresholdMs !== undefined ||
    threadPauses.columns.kind.subarray(0, threadPauses.length).includes(id);
  if (!isWatched(run, range, wouldShow)) {
    const reason = blindSpotsOf(run, 'pauses').find((spot) => spot.includes('of its own'));
    return unchecked(
      words.subject,
      reason ?? 'Nothing in this run watched for them.',
      reason ? 'Add the log of the node’s own system monitor to this run.' : ATTACH,
    );
  }
  return clear(
    `No ${words.noun} worth noting`,
    worst
      ? `The longest took ${formatDuration(stops.worstMs)}.`
      : `None was reported to take ${formatDuration(MIN_MS)}.`,
  );
}
