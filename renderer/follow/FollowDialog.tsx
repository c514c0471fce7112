import './follow.css';
import { useState, type ReactElement, type SyntheticEvent } from 'react';
import { create } from 'zustand';
import { commandText, programOf } from '../../app/live/commands';
import { shellWord } from '../../app/live/shell-word';
import { anotherRun, cancelTask, followSource, thisRun } from '../actions/session';
import { closeDialog } from '../state/dialogs';
import { attempt } from '../state/messages';
import { shownRun, useWorkbench } from '../state/workbench';
import { Segmented } from '../ui/choices';
import { Dialog } from '../ui/Dialog';
import { useSubmission } from '../ui/submission';
import { FORMS, readForm, type Field, type FormKind, type FormValues } from './forms';
import { Failure } from '../ui/Failure';

const KINDS = Object.fromEntries(Object.entries(FORMS).map(([kind, { label }]) => [kind, label]));

/** What was typed stays until the app ends, since the next source often differs in one word. It is never stored. */
const useDrafts = create<{ kind: FormKind } & Partial<Record<FormKind, FormValues>>>(() => ({ kind: 'ssh' }));

function setField(kind: FormKind, name: string, value: string): void {
  useDrafts.setState((drafts) => ({ [kind]: { ...drafts[kind], [name]: value } }));
}

async function choosePath(kind: 'files' | 'folder'): Promise<void> {
  const path = (await window.desktop.choosePaths(kind)).at(0);
  if (path) setField('path', 'path', path);
}

export function FollowDialog(): ReactElement {
  const { kind, [kind]: values = {} } = useDrafts();
  const [runName] = useState(() => shownRun(useWorkbench.getState())?.name);
  const [joinsRun, setJoinsRun] = useState(false);
  const [submittedKind, setSubmittedKind] = useState(kind);
  const { busy, failure, submit } = useSubmission();
  const { target, problems } = readForm(kind, values);

  function follow(event: SyntheticEvent): void {
    event.preventDefault();
    setSubmittedKind(kind);
    if (target) submit(() => followSource(target, joinsRun ? thisRun() : anotherRun()), closeDialog);
  }

  return (
    <Dialog title="Follow a live source" className="follow">
      <form className="form" spellCheck={false} onSubmit={follow}>
        <Segmented
          label="Kind of source"
          value={kind}
          options={KINDS as Record<FormKind, string>}
          onChange={(chosen) => useDrafts.setState({ kind: chosen })}
        />
        <p className="muted">{FORMS[kind].about}</p>
        <div className="follow-fields" key={kind}>
          {FORMS[kind].fields.map((field) => (
            <FormField
              key={field.name}
              field={field}
              value={values[field.name] ?? ''}
              problem={problems[field.name]}
              onChange={(value) => setField(kind, field.name, value)}
            />
          ))}
        </div>
        {kind === 'path' ? (
          <p className="row">
            <button type="button" className="button" onClick={() => void attempt(() => choosePath('files'))}>
              Choose a file…
            </button>
            <button type="button" className="button" onClick={() => void attempt(() => choosePath('folder'))}>
              Choose a folder…
            </button>
          </p>
        ) : (
          <div>
            <h3 className="eyebrow">What will run, and run again whenever it ends</h3>
            <p className="will-run" data-testid="will-run">
              {target && target.kind !== 'path' ? (
                <code>{commandText(target)}</code>
              ) : (
                <span className="muted">Fill in the fields above.</span>
              )}
            </p>
            {target?.kind === 'ssh' && (
              <details>
                <summary className="muted">In full, with the script for that host</summary>
                <p className="will-run" tabIndex={0}>
                  <code>{programOf(target).map(shellWord).join(' ')}</code>
                </p>
              </details>
            )}
          </div>
        )}
        {submittedKind === kind && <Failure text={failure} />}
        <footer className="row">
          {runName && (
            <label className="switch truncated">
              <input type="checkbox" checked={joinsRun} onChange={({ target }) => setJoinsRun(target.checked)} />
              <span className="truncated">On the time axis of {runName}</span>
            </label>
          )}
          <span className="pushed" />
          {busy && (
            <button type="button" className="button" onClick={cancelTask}>
              Cancel
            </button>
          )}
          <button className="button primary" disabled={busy || !target}>
            {busy ? 'Catching up…' : 'Follow'}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}

interface FormFieldProps {
  field: Field;
  value: string;
  problem?: string;
  onChange: (value: string) => void;
}

function FormField({ field, value, problem, onChange }: FormFieldProps): ReactElement {
  const { label, placeholder, optional, type, wide } = field;
  if (type === 'switch')
    return (
      <label className="switch wide">
        <input type="checkbox" checked={value !== ''} onChange={({ target }) => onChange(target.checked ? 'on' : '')} />
        {label}
      </label>
    );
  return (
    <label className={wide ? 'wide' : undefined}>
      <span>
        {label}{' '}
        {problem ? <span className="danger">{problem}</span> : optional && <span className="muted">optional</span>}
      </span>
      <input
        className="field"
        aria-invalid={problem !== undefined}
        required={!optional}
        placeholder={placeholder && `e.g. ${placeholder}`}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}
