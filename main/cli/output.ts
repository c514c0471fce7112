import { open } from 'node:fs/promises';
import { InputError } from '../../app/errors';
import { formatCountOf } from '../../app/format';
import { axisOf } from '../../app/queries/describe';
import { REPORT_SCHEMA, type RunReport } from '../../app/queries/report';
import { MANIFEST_FILE } from '../../app/session/layout';
import type { OpenSession } from '../engine/open-session';
import { ifExists } from '../sources/system-errors';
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

/** `--save gc.log`, or `--save` before a pattern, is a slip that must not cost a log. */
export async function checkSavePath(path: string): Promise<void> {
  const handle = await ifExists(open(path, 'r')).catch(() => null);
  if (!handle) return;
  try {
    const stats = await handle.stat();
    const start = stats.isFile() ? (await handle.read(Buffer.alloc(64), 0, 64, 0)).buffer : Buffer.alloc(0);
    // The manifest is a session's first entry, so its name is in the zip's first header.
    if (stats.isFile() && (stats.size === 0 || start.includes(MANIFEST_FILE))) return;
    throw new InputError(path, 'exists and is not a session, so --save leaves it alone');
  } finally {
    await handle.close();
  }
}
