import { useState, type ReactElement, type SyntheticEvent } from 'react';
import { formatTime } from '../../app/format';
import type { Note } from '../../app/session/manifest';
import { engine } from '../engine/connection';
import { closeDialog } from '../state/dialogs';
import { attempt } from '../state/messages';
import { labelledAxis, shownMode, useWorkbench } from '../state/workbench';
import { Dialog } from '../ui/Dialog';

export function NoteDialog({ run, time }: { run: string; time: number | null }): ReactElement {
  const mode = useWorkbench(shownMode);
  const place = mode === 'run' ? { run, time } : { run: null, time: null };
  const title = useWorkbench((state) => {
    if (mode !== 'run') return `Note on this ${mode === 'compare' ? 'comparison' : 'fleet'}`;
    const axis = labelledAxis(state);
    return axis && time !== null ? `Note at ${formatTime(axis, time)}` : 'Note on this run';
  });
  return (
    <Dialog title={title}>
      <NoteForm
        action="Add"
        placeholder={mode === 'run' ? 'What happened here?' : 'What did you change, or learn?'}
        save={(text) => engine().addNote({ ...place, text })}
      />
    </Dialog>
  );
}

export function EditNoteDialog({ note }: { note: Note }): ReactElement {
  return (
    <Dialog title="Edit the note">
      <NoteForm action="Save" initial={note.text} save={(text) => engine().editNote({ id: note.id, text })} />
    </Dialog>
  );
}

interface NoteFormProps {
  action: string;
  initial?: string;
  placeholder?: string;
  save: (text: string) => Promise<void>;
}

function NoteForm({ action, initial = '', placeholder, save }: NoteFormProps): ReactElement {
  const [text, setText] = useState(initial);

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    closeDialog();
    if (text.trim()) void attempt(() => save(text.trim()));
  }

  return (
    <form className="note-form row" onSubmit={submit}>
      <input
        className="field"
        aria-label="Note"
        placeholder={placeholder}
        maxLength={10_000}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <button className="button primary">{action}</button>
    </form>
  );
}
