import type { Range } from '../../app/model/time';
import { axisOf } from '../../app/queries/describe';
import { loadSession } from '../engine/load';
import { runNameOf } from '../engine/open-run';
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
  { from, to }: RangeOptions,
  rereads: boolean,
  use: (session: OpenSession, ranges: (Range | null)[]) => Promise<void>,
): Promise<void> {
  const session = new OpenSession(runNameOf(paths), () => {});
  try {
    const opened = await openPaths(paths, rereads);
    await withProgress(`Reading ${session.name}`, (work) => loadSession(session, opened, null, work));
    await use(
      session,
      session.runs.map(({ run }) => parseRange(axisOf(run), from, to)),
    );
  } finally {
    await session.close();
  }
}
