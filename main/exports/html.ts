import { InputError } from '../../app/errors';
import { comparisonReport } from '../../app/export/html/comparison-report';
import type { Content } from '../../app/export/html/markup';
import { page, REPORT_START } from '../../app/export/html/page';
import { noteSection, runReport } from '../../app/export/html/run-report';
import type { Excerpt } from '../../app/export/rows';
import { comparisonOf } from '../engine/comparing';
import type { OpenSession } from '../engine/open-session';
import { writeOutput, type OutputKind } from './output-file';

export const anyReport: OutputKind = {
  what: 'a report from Stallsight',
  isOurs: (head) => head.startsWith(REPORT_START),
};

export function writeRunReport(path: string, excerpt: Excerpt): Promise<void> {
  return writeOutput(path, [page(excerpt.name, runReport(excerpt))]);
}

export async function writeComparisonReport(path: string, session: OpenSession): Promise<void> {
  const comparison = comparisonIn(session);
  if (!comparison) throw new InputError(session.name, 'has no comparison: each side needs a run');
  await writeOutput(path, [page(session.name, comparison)]);
}

/** The comparison, if there is one, and then each run. */
export function writeSessionReport(path: string, session: OpenSession, excerpts: readonly Excerpt[]): Promise<void> {
  const notes = session.notes.filter(({ run }) => run === null).map(({ text }) => ({ label: '', text }));
  return writeOutput(path, [
    page(session.name, [comparisonIn(session) ?? noteSection(notes), excerpts.map(runReport)]),
  ]);
}

/** Live runs are judged as the window last showed them. */
function comparisonIn(session: OpenSession): Content {
  const { name, notes, view } = session;
  const comparison = comparisonOf(session, false);
  return (
    comparison &&
    comparisonReport({ name, comparison, runOf: (id) => session.runById(id).run, view: view.comparison, notes })
  );
}
