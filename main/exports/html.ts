import { InputError } from '../../app/errors';
import { comparisonReportHtml } from '../../app/export/html/comparison-report';
import { REPORT_START } from '../../app/export/html/page';
import { runReportHtml } from '../../app/export/html/run-report';
import type { Excerpt } from '../../app/export/rows';
import type { Run } from '../../app/model/run';
import { comparisonOf } from '../engine/comparing';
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

/** Live runs are judged as the window last showed them. */
export async function writeComparisonReport(path: string, session: OpenSession): Promise<void> {
  const comparison = comparisonOf(session, false);
  if (!comparison) throw new InputError(session.name, 'has no comparison: each side needs a run');
  const { name, notes, view } = session;
  const runOf = (id: string): Run => session.runById(id).run;
  await writeOutput(path, [comparisonReportHtml({ name, comparison, runOf, view: view.comparison, notes })]);
}
