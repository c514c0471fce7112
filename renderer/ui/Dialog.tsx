import { X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { closeDialog } from '../state/dialogs';
import { IconButton } from './IconButton';

function openAsModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
  dialog?.querySelector('input')?.focus();
}

export function Dialog({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <dialog ref={openAsModal} aria-label={title} closedby="any" onClose={closeDialog}>
      <header className="row">
        <h2>{title}</h2>
        <span className="pushed" />
        <IconButton icon={X} label="Close" shortcut="Esc" onClick={closeDialog} />
      </header>
      {children}
    </dialog>
  );
}
