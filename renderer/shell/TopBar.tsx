import { House, Keyboard, Radio, Save } from 'lucide-react';
import type { KeyboardEvent, ReactElement } from 'react';
import type { SessionState } from '../../app/api';
import { backToLive } from '../actions/navigation';
import { closeSession, followRun, save } from '../actions/session';
import { engine } from '../engine/connection';
import { FindingsButton } from '../findings/Findings';
import { showKeys } from '../state/dialogs';
import { attempt } from '../state/messages';
import {
  changeView,
  hasBothClocks,
  isPinned,
  labelledAxis,
  shownRun,
  useWorkbench,
  visibleRange,
} from '../state/workbench';
import { formatRange } from '../../app/time/labels';
import { Segmented } from '../ui/choices';
import { IconButton } from '../ui/IconButton';

const LAYOUTS = { 'side-by-side': 'Side by side', stacked: 'Stacked' };
const CLOCKS = { wall: 'Clock', uptime: 'Uptime' };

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
  const layout = useWorkbench(({ session }) => session?.view.layout ?? 'side-by-side');
  const clock = useWorkbench((state) => {
    const axis = shownRun(state)?.axis;
    return axis && hasBothClocks(axis) ? state.session?.view.axis : undefined;
  });
  return (
    <header className="top-bar row">
      <IconButton icon={House} label="Home" onClick={closeSession} />
      <SessionName />
      <Storage />
      <VisibleRange />
      {clock && (
        <Segmented label="Time axis" value={clock} options={CLOCKS} onChange={(axis) => changeView({ axis })} />
      )}
      <Segmented
        label="Layout"
        value={layout}
        options={LAYOUTS}
        onChange={(chosen) => changeView({ layout: chosen, enlarged: null })}
      />
      <FindingsButton />
      <LiveControl />
      <button className="button" title="Write one file that is safe to send (Ctrl+S)" onClick={save}>
        <Save /> Save
      </button>
      <IconButton icon={Keyboard} label="Keys" shortcut="?" onClick={showKeys} />
    </header>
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

function VisibleRange(): ReactElement {
  const text = useWorkbench((state) => {
    const axis = labelledAxis(state);
    const range = visibleRange(state);
    return axis && range ? formatRange(axis, range) : '';
  });
  return (
    <span className="visible-range truncated" data-testid="visible-range" title={`Visible range: ${text}`}>
      {text}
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
        <button className="button" onClick={() => void attempt(() => engine().stopFollowing({ run: run.id }))}>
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
