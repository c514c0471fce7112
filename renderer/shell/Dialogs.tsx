import type { ReactElement } from 'react';
import { MachineList } from '../attach/MachineList';
import { NodeDialog } from '../attach/NodeDialog';
import { FollowDialog } from '../follow/FollowDialog';
import { LibraryDialog } from '../library/LibraryDialog';
import { EditNoteDialog, NoteDialog } from '../sidebar/NoteDialog';
import { useDialog } from '../state/dialogs';
import { Dialog } from '../ui/Dialog';
import { KeysDialog } from './KeysDialog';
import { Palette } from './Palette';

export function Dialogs(): ReactElement | null {
  const dialog = useDialog((state) => state.open);
  switch (dialog?.name) {
    case 'palette':
      return <Palette />;
    case 'keys':
      return <KeysDialog />;
    case 'library':
      return <LibraryDialog />;
    case 'follow':
      return <FollowDialog />;
    case 'attach':
      return (
        <Dialog title="Attach to a running VM">
          <MachineList />
        </Dialog>
      );
    case 'node':
      return <NodeDialog offer={dialog} />;
    case 'note':
      return <NoteDialog run={dialog.run} time={dialog.time} />;
    case 'edit-note':
      return <EditNoteDialog note={dialog.note} />;
    default:
      return null;
  }
}
