import './top-bar.css';
import { House, Radio } from 'lucide-react';
import type { KeyboardEvent, ReactElement } from 'react';
import type { SessionState } from '../../app/api';
import { backToLive } from '../actions/navigation';
import { closeSession, followRun, stopFollowing } from '../actions/session';
import { showMode } from '../compare/actions';
import { engine } from '../engine/connection';
import { FindingsButton } from '../findings/Findings';
import { attempt } from '../state/messages';
import { changeView, isPinned, shownMode, shownRun, useWorkbench } from '../state/workbench';
import { Segmented } from '../ui/choices';
import { IconButton } from '../ui/IconButton';
import { SessionButtons } from './SessionButtons';

const LAYOUTS = { 'side-by-side': 'Side by side', stacked: 'Stacked' };
const MODES = { run: 'Timeline', compare: 'Compare', fleet: 'Fleet' };

const STORAGE: Record<SessionState['storage'], { label: string; hint: string }> = {
  viewing: {
    label: 'Viewing only',
    hint: 'Nothing is copied. Name the session or add a note to keep it in the library.',
  },
  saving: { label: 'Saving…', hint: 'The logs are being copied into the library.' },
  saved: { label: 'Saved', hint: 'Kept in the library with its logs. It saves by itself.' },
  failed: { label: 'Saving failed', hint: '' },
};

export function TopBar(): ReactElement {
  const mode = useWorkbench(shownMode);
  return (
    <header className="top-bar row">
      <IconButton icon={House} label="Home" onClick={closeSession} />
      <Segmented label="Mode" value={mode} options={MODES} onChange={showMode} />
      <SessionName />
      <Storage />
      {mode === 'run' && <RunControls />}
      <SessionButtons />
    </header>
  );
}

function RunControls(): ReactElement {
  const layout = useWorkbench(({ session }) => session?.view.layout ?? 'side-by-side');
  return (
    <>
      <Segmented
        label="Layout"
        value={layout}
        options={LAYOUTS}
        onChange={(chosen) => changeView({ layout: chosen, enlarged: null })}
      />
      <FindingsButton />
      <LiveControl />
    </>
  );
}

function SessionName(): ReactElement {
  const name = useWorkbench(({ session }) => session?.name ?? '');

  function commit(input: HTMLInputElement): void {
    const typed = input.value.trim();
    if (typed && typed !== name) void attempt(() => engine().rename({ name: typed }));
    else input.value = name;
  }
  function pressKey({ key, currentTarget }: KeyboardEvent<HTMLInputElement>): void {
    if (key === 'Escape') currentTarget.value = name;
    if (key === 'Escape' || key === 'Enter') currentTarget.blur();
  }

  return (
    <input
      key={name}
      className="session-name"
      aria-label="Session name"
      title="Click to rename"
      defaultValue={name}
      maxLength={500}
      spellCheck={false}
      onKeyDown={pressKey}
      onBlur={({ currentTarget }) => commit(currentTarget)}
    />
  );
}

function Storage(): ReactElement {
  const storage = useWorkbench(({ session }) => session?.storage ?? 'viewing');
  const problem = useWorkbench(({ session }) => session?.storageProblem);
  const { label, hint } = STORAGE[storage];
  return (
    <span
      className={`storage truncated ${storage === 'failed' ? 'danger' : 'muted'}`}
      data-testid="storage"
      title={problem ?? hint}
    >
      {problem ? `${label}: ${problem}` : label}
    </span>
  );
}

function LiveControl(): ReactElement | null {
  const run = useWorkbench(shownRun);
  const pinned = useWorkbench(isPinned);
  if (run?.live) {
    return (
      <>
        {pinned ? (
          <span className="live live-label">Live</span>
        ) : (
          <button
            className="button primary"
            title="Recording goes on. Return to the newest evidence (L)"
            onClick={backToLive}
          >
            Back to live
          </button>
        )}
        <button className="button" onClick={stopFollowing}>
          Stop following
        </button>
      </>
    );
  }
  if (!run?.canFollow) return null;
  return (
    <button className="button" title="Keep reading these files as they grow" onClick={() => followRun(run.id)}>
      <Radio /> Follow
    </button>
  );
}
