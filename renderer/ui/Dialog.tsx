import { X } from 'lucide-react';
import type { ReactElement, ReactNode, SyntheticEvent } from 'react';
import { closeDialog } from '../state/dialogs';
import { IconButton } from './IconButton';

function openAsModal(dialog: HTMLDialogElement): () => void {
  dialog.showModal();
  dialog.querySelector('input')?.focus();
  // Closing gives the focus back, which removing alone does not.
  return () => dialog.close();
}

/** The event comes late, when another dialog may have taken this one's place. */
function closeIfShown({ currentTarget }: SyntheticEvent): void {
  if (currentTarget.isConnected) closeDialog();
}

interface DialogProps {
  title: string;
  className?: string;
  children: ReactNode;
}

export function Dialog({ title, className, children }: DialogProps): ReactElement {
  return (
    <dialog ref={openAsModal} className={className} aria-label={title} closedby="any" onClose={closeIfShown}>
      <header className="row">
        <h2>{title}</h2>
        <span className="pushed" />
        <IconButton icon={X} label="Close" shortcut="Esc" onClick={closeDialog} />
      </header>
      {children}
    </dialog>
  );
}
