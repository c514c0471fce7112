import { REPORT_START } from '../../app/export/html/page';
import { runReportHtml } from '../../app/export/html/run-report';
import type { Excerpt } from '../../app/export/rows';
import type { OpenSession } from '../engine/open-session';
import { writeOutput, type OutputKind } from './output-file';

export const anyReport: OutputKind = {
  what: 'a report from Stallsight',
  isOurs: (head) => head.startsWith(REPORT_START),
};

/** A report on all of a session's runs also has the notes that belong to none of them. */
export function writeRunReport(path: string, session: OpenSession, excerpts: readonly Excerpt[]): Promise<void> {
  const notes = excerpts.length === session.runs.length ? session.notes.filter(({ run }) => run === null) : [];
  return writeOutput(path, [runReportHtml(excerpts.length > 1 ? session.name : excerpts[0].name, excerpts, notes)]);
}

export async function writeComparisonReport(path: string, session: OpenSession): Promise<void> {
  await writeRunReport(path, session, []);
}
