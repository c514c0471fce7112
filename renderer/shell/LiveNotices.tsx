import './notices.css';
import { Hourglass, Radio, TriangleAlert, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { FeedStatus, RunState } from '../../app/api';
import { SECOND_MS } from '../../app/time/units';
import { resumeRun } from '../actions/session';
import { shownRun, useWorkbench } from '../state/workbench';
import { IconButton } from '../ui/IconButton';
import { useNow } from '../ui/now';

/** What stands between the session and its live sources: a failure to store, a source that is down, or a pause. */
export function LiveNotices(): ReactElement {
  const runs = useWorkbench(({ session }) => session?.runs) ?? [];
  const shown = useWorkbench(shownRun);
  const storageProblem = useWorkbench(({ session }) => session?.storageProblem);
  const down = runs.flatMap((run) => run.feeds.filter((feed) => feed.state !== 'following'));
  return (
    <div className="live-notices">
      {storageProblem && (
        <div className="notice row" role="alert">
          <TriangleAlert />
          <p>{storageProblem}</p>
        </div>
      )}
      {down.map((feed, index) => (
        <FeedNotice key={index} feed={feed} />
      ))}
      {shown && !shown.live && shown.resumable.length > 0 && <ResumeOffer key={shown.id} run={shown} />}
    </div>
  );
}

function FeedNotice({ feed: { name, state, cause, retryAt } }: { feed: FeedStatus }): ReactElement {
  return (
    <div className="notice row" role="note" data-testid="feed-notice">
      {state === 'waiting' ? <Hourglass /> : <TriangleAlert />}
      <p>
        <b>{name}</b> {state === 'waiting' ? 'does not exist. It will be read as soon as it appears.' : cause}
      </p>
      {retryAt !== null && <Countdown to={retryAt} />}
    </div>
  );
}

function Countdown({ to }: { to: number }): ReactElement {
  const seconds = Math.ceil((to - useNow(SECOND_MS)) / SECOND_MS);
  return <span className="pushed">{seconds > 0 ? `Trying again in ${seconds} s` : 'Trying again…'}</span>;
}

function ResumeOffer({ run }: { run: RunState }): ReactElement | null {
  const [dismissed, dismiss] = useState(false);
  const busy = useWorkbench(({ task }) => task !== null);
  if (dismissed) return null;
  return (
    <div className="notice offering row" role="note" aria-label="Resume">
      <Radio />
      <div>
        Not recording. To catch up, Resume will run or read:
        {run.resumable.map((source) => (
          <code key={source}>{source}</code>
        ))}
      </div>
      <button className="button pushed" disabled={busy} onClick={() => resumeRun(run.id)}>
        Resume
      </button>
      <IconButton icon={X} label="Not now" onClick={() => dismiss(true)} />
    </div>
  );
}
