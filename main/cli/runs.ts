import type { Range } from '../../app/model/time';
import { axisOf } from '../../app/queries/describe';
import { formatRange } from '../../app/time/labels';
import { loadSession } from '../engine/load';
import { runNameOf, type OpenRun } from '../engine/open-run';
import { OpenSession } from '../engine/open-session';
import { openPaths } from '../sources/paths';
import { withProgress } from './terminal';
import { parseRange } from './times';

export interface RangeOptions {
  from?: string;
  to?: string;
}

/** Reads paths as one run or one session, and hands it over with each run's range. `rereads` keeps what a pipe gave. */
export async function withRuns(
  paths: string[],
  options: RangeOptions,
  rereads: boolean,
  use: (session: OpenSession, ranges: (Range | null)[]) => Promise<void>,
): Promise<void> {
  const session = new OpenSession(runNameOf(paths), () => {});
  try {
    const opened = await openPaths(paths, rereads);
    await withProgress(`Reading ${session.name}`, (work) => loadSession(session, opened, null, work));
    await use(
      session,
      session.runs.map((run) => rangeIn(run, options)),
    );
  } finally {
    await session.close();
  }
}

/** A range outside the run is no error, because a quiet VM logs nothing. */
function rangeIn(open: OpenRun, { from, to }: RangeOptions): Range | null {
  const axis = axisOf(open.run);
  const range = parseRange(axis, from, to);
  if (axis && range && (range.to < axis.span.from || range.from > axis.span.to))
    open.warn(`The range lies outside ${open.name}, which covers ${formatRange(axis, axis.span)}.`);
  return range;
}
