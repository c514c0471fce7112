import { useState, type ReactElement, type SyntheticEvent } from 'react';
import { formatTime } from '../../app/format';
import { engine } from '../engine/connection';
import { closeDialog } from '../state/dialogs';
import { attempt } from '../state/messages';
import { labelledAxis, shownMode, useWorkbench } from '../state/workbench';
import { Dialog } from '../ui/Dialog';

export function NoteDialog({ run, time }: { run: string; time: number | null }): ReactElement {
  const [text, setText] = useState('');
  const mode = useWorkbench(shownMode);
  const place = mode === 'run' ? { run, time } : { run: null, time: null };
  const title = useWorkbench((state) => {
    if (mode !== 'run') return `Note on this ${mode === 'compare' ? 'comparison' : 'fleet'}`;
    const axis = labelledAxis(state);
    return axis && time !== null ? `Note at ${formatTime(axis, time)}` : 'Note on this run';
  });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    closeDialog();
    if (text.trim()) void attempt(() => engine().addNote({ ...place, text: text.trim() }));
  }

  return (
    <Dialog title={title}>
      <form className="note-form row" onSubmit={submit}>
        <input
          className="field"
          aria-label="Note"
          placeholder={mode === 'run' ? 'What happened here?' : 'What did you change, or learn?'}
          maxLength={10_000}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <button className="button primary">Add</button>
      </form>
    </Dialog>
  );
}
