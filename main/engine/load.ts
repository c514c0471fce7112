import type { Library } from '../sessions/library';
import type { Opened } from '../sources/paths';
import type { OpenSession } from './open-session';
import type { Work } from './work';

/** Fills a new session from what its paths named: logs as one run, or a stored session. */
export async function loadSession(
  session: OpenSession,
  opened: Opened,
  library: Library | null,
  work: Work,
): Promise<void> {
  if (opened.kind === 'logs') return session.addRun(session.name).readLogs(opened.sets, work);
  const { restoreSession } = await import('./restore');
  return restoreSession(session, opened, library, work);
}
