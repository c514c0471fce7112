import { formatCountOf } from '../../app/format';
import type { Range } from '../../app/model/time';
import { axisOf } from '../../app/queries/describe';
import { REPORT_SCHEMA, type RunReport } from '../../app/queries/report';
import { MANIFEST_FILE } from '../../app/session/layout';
import type { OpenSession } from '../engine/open-session';
import { excerptOf } from '../exports/excerpts';
import { print, printJson, warn, withProgress } from './terminal';
import { reportText } from './text/report';

export function printReport(session: OpenSession, runs: RunReport[], form: 'text' | 'json' | 'json-line'): void {
  const notes = session.notes.map(({ run, time, text }) => ({
    run: session.runs.find(({ id }) => id === run)?.name ?? null,
    time,
    text,
  }));
  if (form !== 'text') return printJson({ schema: REPORT_SCHEMA, runs, notes }, form === 'json' ? 2 : undefined);
  const texts = session.runs.map(({ id, run }, index) =>
    reportText(
      runs[index],
      axisOf(run),
      session.notes.filter((note) => note.run === id),
    ),
  );
  print(texts.join('\n\n'));
}

export async function saveSession(session: OpenSession, path: string): Promise<void> {
  await checkSavePath(path);
  const withheld = await withProgress(`Saving ${path}`, (work) => session.saveAs(path, work));
  warn(`Saved ${path}${withheld > 0 ? `, without ${formatCountOf(withheld, 'line')} of other output` : ''}.`);
}

export async function checkSavePath(path: string): Promise<void> {
  const { checkOutput } = await import('../exports/output-file');
  // The manifest is a session's first entry, so its name is in the zip's first header.
  const isOurs = (head: string): boolean => head.startsWith('PK') && head.slice(0, 64).includes(MANIFEST_FILE);
  await checkOutput(path, { what: 'a session', isOurs }, '--save');
}

export async function checkReportPath(path: string): Promise<void> {
  const [{ checkOutput }, { anyReport }] = await Promise.all([
    import('../exports/output-file'),
    import('../exports/html'),
  ]);
  await checkOutput(path, anyReport, '--html');
}

export async function saveSessionReport(session: OpenSession, ranges: (Range | null)[], path: string): Promise<void> {
  const excerpts = session.runs.map((run, index) => excerptOf(session, run, ranges[index]));
  await (await import('../exports/html')).writeSessionReport(path, session, excerpts);
  warn(`Wrote ${path}.`);
}

export async function saveComparisonReport(session: OpenSession, path: string): Promise<void> {
  await (await import('../exports/html')).writeComparisonReport(path, session);
  warn(`Wrote ${path}.`);
}
