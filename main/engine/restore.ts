import { stallsightHome } from '../sessions/home';
import { Library, type SessionFolder } from '../sessions/library';
import { PortableSession } from '../sessions/portable';
import { RecordedFile } from '../sessions/recorded-file';
import { FolderReader } from '../sessions/session-folder';
import type { StoredSession } from '../sessions/stored-session';
import type { SessionLocation } from '../sources/paths';
import { explain } from '../sources/system-errors';
import { UnpackBudget } from '../sources/unpack-budget';
import { findOrigins } from './follow-origins';
import type { OpenSession } from './open-session';
import type { Work } from './work';

const HELD_ELSEWHERE =
  'This session is open in another Stallsight, and is shown as it was when you opened it. A name or a note keeps a copy.';

/**
 * Fills a new session from a stored one, by reading its evidence again. It reads nothing outside it.
 * A session of `library` goes on saving by itself, unless another process holds it; any other is only viewed.
 */
export async function restoreSession(
  session: OpenSession,
  location: SessionLocation,
  library: Library | null,
  work: Work,
): Promise<void> {
  const portable = location.kind === 'portable' ? new PortableSession(location.path, location.entries) : null;
  let own: SessionFolder | null = null;
  try {
    own = portable ? null : await (library ?? new Library(stallsightHome())).sessionAt(location.path);
    // A library that cannot be written can still be viewed.
    const held = library && own ? await own.tryHold().catch(() => null) : null;
    await addRuns(session, portable ?? own ?? new FolderReader(location.path, new UnpackBudget()), held === true, work);
    // Kept before it is read, because the window shows it meanwhile and may annotate it.
    if (own && held) session.keepIn(own);
    if (held === false) session.runs[0]?.warn(HELD_ELSEWHERE);

    const sources = session.runs.flatMap((run) => run.sources);
    for (const open of sources) await open.readFiles(work);
    for (const file of held ? sources.flatMap(({ files }) => files) : [])
      // On a full disk they stay plain, and as good.
      if (file instanceof RecordedFile) await file.compressLeftovers().catch(() => {});
    await findOrigins(session);
  } catch (error) {
    if (!session.folder) await own?.release();
    work.signal.throwIfAborted();
    throw explain(error, location.path, 'read');
  } finally {
    await portable?.closeUnused();
  }
}

async function addRuns(session: OpenSession, stored: StoredSession, inLibrary: boolean, work: Work): Promise<void> {
  const manifest = await stored.readManifest();
  session.adopt(manifest);
  for (const { id, name, sources } of manifest.runs) {
    const run = session.addRun(name, id);
    for (const { id, name, offsetMs } of sources) {
      const files = await stored.filesOf(id);
      const open = run.addSource(name, files ?? [], id);
      open.source.offsetMs = offsetMs;
      open.inLibrary = inLibrary;
      if (!files) open.source.problems.add('is missing: none of it had reached the library when Stallsight ended');
      for (const file of open.files) work.expect(file.storedBytes);
    }
  }
}
