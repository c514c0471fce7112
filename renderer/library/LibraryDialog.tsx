import './library.css';
import { Trash2, Undo2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { LibraryEntry } from '../../app/api';
import { formatBytes, formatCountOf } from '../../app/format';
import { openPaths } from '../actions/session';
import { engine } from '../engine/connection';
import { useAnswer } from '../engine/latest';
import { closeDialog } from '../state/dialogs';
import { useWorkbench } from '../state/workbench';
import { Segmented } from '../ui/choices';
import { Dialog } from '../ui/Dialog';
import { IconButton } from '../ui/IconButton';
import { useNow } from '../ui/now';
import { useSubmission } from '../ui/submission';
import { totalSize } from './describe';
import { LibraryRow } from './LibraryRow';
import { Failure } from '../ui/Failure';

/** Recordings grow, and another Stallsight may share the library. */
const REFRESH_MS = 5000;

interface Shelves {
  library: LibraryEntry[];
  trash: LibraryEntry[];
  now: number;
}

async function fetchShelves(search: string): Promise<Shelves> {
  const [library, trash] = await Promise.all([engine().library({ search }), engine().trash({ search })]);
  return { library, trash, now: Date.now() };
}

export function LibraryDialog(): ReactElement {
  const [search, setSearch] = useState('');
  const [shelf, setShelf] = useState<'library' | 'trash'>('library');
  const [changes, setChanges] = useState(0);
  const [deleted, setDeleted] = useState<LibraryEntry[]>([]);
  const { failure, submit } = useSubmission();
  const storage = useWorkbench(({ session }) => session?.storage);
  const shelves = useAnswer(fetchShelves, search, `${changes}/${storage}/${useNow(REFRESH_MS)}`);
  const entries = shelves?.[shelf] ?? [];
  const lastDeleted = deleted.at(-1);

  function change(action: () => Promise<void>, done?: () => void): void {
    submit(() => action().finally(() => setChanges((count) => count + 1)), done);
  }
  function remove(entry: LibraryEntry): void {
    change(
      () => engine().deleteStored({ id: entry.id }),
      () => setDeleted((before) => [...before, entry]),
    );
  }
  function restore({ id }: LibraryEntry): void {
    setDeleted(deleted.filter((entry) => entry.id !== id));
    change(() => engine().undeleteStored({ id }));
  }
  function erase(): void {
    setDeleted([]);
    change(() => engine().emptyTrash({ ids: entries.map(({ id }) => id) }));
  }
  function open({ path }: LibraryEntry): void {
    closeDialog();
    openPaths([path], 'new-session');
  }

  return (
    <Dialog title="Library" className="library">
      <div className="row">
        <input
          className="field"
          type="search"
          aria-label="Search the library"
          placeholder="Search names, runs and notes"
          maxLength={1000}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <Segmented
          label="Shelf"
          value={shelf}
          options={{ library: 'Sessions', trash: shelves?.trash.length ? `Trash (${shelves.trash.length})` : 'Trash' }}
          onChange={setShelf}
        />
      </div>
      <ul className="library-list card" aria-label={shelf === 'trash' ? 'Trash' : 'Sessions'}>
        {entries.map((entry) =>
          shelf === 'trash' ? (
            <LibraryRow key={entry.id} entry={entry} now={shelves?.now ?? 0}>
              <IconButton icon={Undo2} label={`Restore ${entry.name}`} onClick={() => restore(entry)} />
            </LibraryRow>
          ) : (
            <LibraryRow
              key={entry.id}
              entry={entry}
              now={shelves?.now ?? 0}
              onOpen={() => open(entry)}
              onRename={(name) => change(() => engine().renameStored({ id: entry.id, name }))}
            >
              <IconButton icon={Trash2} label={`Delete ${entry.name}`} onClick={() => remove(entry)} />
            </LibraryRow>
          ),
        )}
        {shelves && entries.length === 0 && <li className="library-empty muted">{emptyText(shelf, search)}</li>}
      </ul>
      <Failure text={failure} />
      <footer className="row">
        <span className="muted" data-testid="library-total">
          {formatCountOf(entries.length, 'session')}
          {search && ' found'} · {formatBytes(totalSize(entries))}
        </span>
        {shelf === 'library' && lastDeleted && (
          <span className="row library-action" role="status">
            <span className="truncated">Moved “{lastDeleted.name}” to the trash.</span>
            <button className="button" onClick={() => restore(lastDeleted)}>
              Undo
            </button>
          </span>
        )}
        {shelf === 'trash' && entries.length > 0 && <Erase key={search} count={entries.length} onErase={erase} />}
      </footer>
    </Dialog>
  );
}

function emptyText(shelf: 'library' | 'trash', search: string): string {
  if (search) return 'No session matches.';
  if (shelf === 'trash') return 'Deleted sessions stay here until you delete them for good.';
  return 'A session is kept here once it is live, named, annotated or compared.';
}

/** The one thing that cannot be undone, so it asks. */
function Erase({ count, onErase }: { count: number; onErase: () => void }): ReactElement {
  const [asking, ask] = useState(false);
  return (
    <span className="row library-action">
      {asking && (
        <>
          This cannot be undone.
          <button className="button danger" onClick={onErase}>
            Delete {formatCountOf(count, 'session')}
          </button>
        </>
      )}
      <button className="button" onClick={() => ask(!asking)}>
        {asking ? 'Keep them in the trash' : 'Delete for good…'}
      </button>
    </span>
  );
}
