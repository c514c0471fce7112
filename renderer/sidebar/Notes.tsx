import { Flag, Pencil, Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Note } from '../../app/session/manifest';
import { startNote } from '../actions/events';
import { reveal } from '../actions/navigation';
import { engine } from '../engine/connection';
import { useDialog } from '../state/dialogs';
import { attempt } from '../state/messages';
import { pointer } from '../state/pointer';
import { changeView, labelledAxis, runOf, shownMode, shownRun, useWorkbench, type Workbench } from '../state/workbench';
import { formatMoment } from '../../app/time/labels';
import { IconButton } from '../ui/IconButton';

export function Notes(): ReactElement {
  const notes = useWorkbench(({ session }) => session?.notes);
  return (
    <>
      <h3 className="eyebrow">Notes</h3>
      <ul>
        {notes
          ?.toSorted((a, b) => (a.time ?? 0) - (b.time ?? 0))
          .map((note) => (
            <NoteItem key={note.id} note={note} />
          ))}
      </ul>
      <button className="link sidebar-action" title="M" onClick={startNote}>
        <Plus /> Add a note
      </button>
    </>
  );
}

/** What a note without a run is about. */
function wholeOf({ session }: Workbench): 'compare' | 'fleet' {
  return session?.fleet && !session.comparison ? 'fleet' : 'compare';
}

function jumpTo({ run, time }: Note): void {
  changeView(run === null ? { mode: wholeOf(useWorkbench.getState()) } : { mode: 'run', run });
  if (time === null) return;
  reveal(time);
  pointer.setState({ time });
}

function NoteItem({ note }: { note: Note }): ReactElement {
  const where = useWorkbench((state) => {
    if (note.run === null) return wholeOf(state) === 'fleet' ? 'Fleet' : 'Comparison';
    const axis = shownMode(state) === 'run' && labelledAxis(state);
    if (shownRun(state)?.id === note.run && axis && note.time !== null) return formatMoment(axis, note.time);
    return runOf(note.run, state)?.name;
  });
  const edit = (): void => useDialog.setState({ open: { name: 'edit-note', note } });
  return (
    <li className="sidebar-entry note">
      <button onClick={() => jumpTo(note)} onDoubleClick={edit}>
        <span className="row muted">
          <Flag /> <span className="truncated">{where}</span>
        </span>
        {note.text}
      </button>
      <IconButton icon={Pencil} label="Edit note" onClick={edit} />
      <IconButton
        icon={X}
        label="Remove note"
        onClick={() => void attempt(() => engine().removeNote({ id: note.id }))}
      />
    </li>
  );
}
