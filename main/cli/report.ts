import { axisOf } from '../../app/queries/describe';
import { loadSession } from '../engine/load';
import { runNameOf } from '../engine/open-run';
import { OpenSession } from '../engine/open-session';
import { openPaths } from '../sources/paths';
import { printReport, saveSession } from './output';
import { warn, withProgress } from './terminal';
import { parseRange } from './times';

export interface ReportOptions {
  json?: boolean;
  save?: string;
  from?: string;
  to?: string;
}

export async function report(paths: string[], { json, save, from, to }: ReportOptions): Promise<void> {
  const session = new OpenSession(runNameOf(paths), () => {});
  try {
    const opened = await openPaths(paths, save !== undefined);
    await withProgress(`Reading ${session.name}`, (work) => loadSession(session, opened, null, work));

    const ranges = session.runs.map(({ run }) => parseRange(axisOf(run), from, to));
    const reports = session.runs.map((run, index) => run.report(ranges[index]));
    for (const warning of reports.flatMap(({ warnings }) => warnings)) warn(warning);
    printReport(session, reports, json ? 'json' : 'text');

    if (save === undefined) return;
    session.runs.forEach(({ id }, index) => {
      if (ranges[index]) session.view.runs[id] = { visible: null, selection: ranges[index], event: null };
    });
    await saveSession(session, save);
  } finally {
    await session.close();
  }
}
