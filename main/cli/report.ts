import { resolve } from 'node:path';
import { InputError } from '../../app/errors';
import { checkReportPath, printReport, saveSessionReport, saveSession } from './output';
import { withRuns, type RangeOptions } from './runs';
import { warn } from './terminal';

export interface ReportOptions extends RangeOptions {
  json?: boolean;
  html?: string;
  save?: string;
}

export async function report(paths: string[], options: ReportOptions): Promise<void> {
  const { json, html, save } = options;
  if (html !== undefined && save !== undefined && resolve(html) === resolve(save))
    throw new InputError('--html and --save', 'need a file each');
  if (html !== undefined) await checkReportPath(html);
  await withRuns(paths, options, save !== undefined, async (session, ranges) => {
    const reports = session.runs.map((run, index) => run.report(ranges[index]));
    for (const warning of reports.flatMap(({ warnings }) => warnings)) warn(warning);
    printReport(session, reports, json ? 'json' : 'text');
    if (html !== undefined) await saveSessionReport(session, ranges, html);

    if (save === undefined) return;
    session.runs.forEach(({ id }, index) => {
      if (ranges[index]) session.view.runs[id] = { visible: null, selection: ranges[index], event: null };
    });
    await saveSession(session, save);
  });
}
