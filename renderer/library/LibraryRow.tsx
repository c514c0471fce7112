import { Pencil } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import type { LibraryEntry } from '../../app/api';
import { formatBytes } from '../../app/format';
import { IconButton } from '../ui/IconButton';
import { describeEntry } from './describe';

interface LibraryRowProps {
  entry: LibraryEntry;
  now: number;
  onOpen?: () => void;
  onRename?: (name: string) => void;
  /** Further buttons. */
  children: ReactNode;
}

export function LibraryRow({ entry, now, onOpen, onRename, children }: LibraryRowProps): ReactElement {
  const { name, runNames, bytes, recording, held, problem } = entry;
  const [renaming, setRenaming] = useState(false);

  function commit({ value }: HTMLInputElement): void {
    setRenaming(false);
    if (value.trim() && value.trim() !== name) onRename?.(value.trim());
  }
  function pressKey(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.key !== 'Escape' && event.key !== 'Enter') return;
    // Escape would close the dialog too.
    event.preventDefault();
    if (event.key === 'Escape') event.currentTarget.value = name;
    event.currentTarget.parentElement?.querySelector('button')?.focus();
  }

  const Identity = onOpen ? 'button' : 'div';
  return (
    <li className="row">
      {renaming ? (
        <input
          className="field"
          aria-label="New name"
          autoFocus
          defaultValue={name}
          maxLength={500}
          onFocus={({ currentTarget }) => currentTarget.select()}
          onKeyDown={pressKey}
          onBlur={({ currentTarget }) => commit(currentTarget)}
        />
      ) : (
        <Identity className="library-identity" title={runNames.join('\n')} onClick={onOpen}>
          <b className="truncated">{name}</b>
          <span className={problem ? 'warning' : 'truncated muted'}>{problem ?? describeEntry(entry, now)}</span>
        </Identity>
      )}
      {recording && <span className="live">recording</span>}
      {held && <span className="badge">{held === 'here' ? 'open' : 'open elsewhere'}</span>}
      <span className="library-size muted">{formatBytes(bytes)}</span>
      {onRename && <IconButton icon={Pencil} label={`Rename ${name}`} onClick={() => setRenaming(true)} />}
      {children}
    </li>
  );
}
