import { dirname } from 'node:path';
import { SessionFolder, type Library } from '../sessions/library';
import { PortableSession } from '../sessions/portable';
import type { SessionLocation } from '../sources/paths';
import { explain } from '../sources/system-errors';
import type { OpenSession } from './open-session';
import type { Work } from './work';

/**
 * Fills a new session from a stored one, by reading its evidence again. It reads nothing outside it.
 * A session of `library` goes on saving by itself; any other is only viewed.
 */
export async function restoreSession(
  session: OpenSession,
  location: SessionLocation,
  library: Library | null,
  work: Work,
): Promise<void> {
  const stored =
    location.kind === 'library'
      ? new SessionFolder(location.path)
      : new PortableSession(location.path, location.entries);
  const ownFolder = stored instanceof SessionFolder && dirname(stored.path) === library?.folder ? stored : null;
  try {
    const manifest = await stored.readManifest();
    session.adopt(manifest);
    for (const { id, name, sources } of manifest.runs) {
      const run = session.addRun(name, id);
      for (const { id, name, offsetMs } of sources) {
        const files = await stored.filesOf(id);
        const open = run.addSource(name, files ?? [], id);
        open.source.offsetMs = offsetMs;
        open.inLibrary = ownFolder !== null;
        if (!files) open.source.problems.add('is missing: Stallsight ended before it was copied into the library');
        for (const file of open.files) work.expect(file.storedBytes);
      }
    }
    for (const open of session.runs.flatMap((run) => run.sources)) await open.readFiles(work);
  } catch (error) {
    work.signal.throwIfAborted();
    throw explain(error, location.path, 'read');
  } finally {
    if (stored instanceof PortableSession) await stored.closeUnused();
  }
  if (ownFolder) session.keepIn(ownFolder);
}
