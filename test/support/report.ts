import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RunReport } from '../../app/queries/report';
import { loadSession } from '../../main/engine/load';
import { OpenSession } from '../../main/engine/open-session';
import { Task } from '../../main/engine/work';
import { openPaths } from '../../main/sources/paths';
import { scratchFolder } from './scratch';

export const fixtures = join(import.meta.dirname, '../fixtures');

export function fixturePath(name: string): string {
  return join(fixtures, name);
}

export function fixtureText(name: string): string {
  return readFileSync(fixturePath(name), 'utf8');
}

/** Opens paths as the CLI does, and closes them after `use`. */
export async function withSession<Result>(
  paths: string[],
  use: (session: OpenSession) => Result | Promise<Result>,
): Promise<Result> {
  const session = new OpenSession('test', () => {});
  try {
    await loadSession(session, await openPaths(paths, true), null, new Task('test'));
    return await use(session);
  } finally {
    await session.close();
  }
}

export function reportOf(...paths: string[]): Promise<RunReport> {
  return withSession(paths, (session) => session.runs[0].report(null));
}

/** Writes files into a new folder, in this order, and returns the folder. */
export function folderWith(files: Record<string, string | Uint8Array>): string {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

export function reportOfText(content: string | Uint8Array): Promise<RunReport> {
  return reportOf(join(folderWith({ 'gc.log': content }), 'gc.log'));
}

/** A report without what names or counts its files. */
export function figuresIn(report: RunReport): Partial<RunReport> {
  const findings = report.findings.map((finding) => ({ ...finding, place: null }));
  return { ...report, findings, name: undefined, sources: undefined, warnings: undefined };
}

/** Count, total and longest, rounded as the fixtures' READMEs give them. */
export function pauseTotals({ pauses }: RunReport): (number | null)[] {
  return [pauses.count, pauses.totalMs, pauses.maxMs].map((value) => value && Number(value.toFixed(3)));
}
