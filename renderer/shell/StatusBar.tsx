import './status-bar.css';
import type { ReactElement } from 'react';
import type { RunState, SourceState, WorkbenchState } from '../../app/api';
import { formatBytes, formatCount, formatCountOf } from '../../app/format';
import { JUST_NOW } from '../../app/time/labels';
import { SECOND_MS } from '../../app/time/units';
import { menuActions } from '../actions/commands';
import { cancelTask } from '../actions/session';
import { engine } from '../engine/connection';
import { useAnswer } from '../engine/latest';
import { listUnread } from '../state/log';
import { shownMode, shownRun, useWorkbench } from '../state/workbench';
import { useAge } from '../ui/now';

export function StatusBar(): ReactElement | null {
  const run = useWorkbench(shownRun);
  const inRun = useWorkbench(shownMode) === 'run';
  const task = useWorkbench((state) => state.task);
  const kept = useWorkbench(({ session }) => session !== null && session.storage !== 'viewing');
  if (!run && !task) return null;
  return (
    <footer className="status-bar row">
      {run && (inRun ? <LineCounts run={run} /> : <SessionLineCounts />)}
      {run?.live && <LiveAge key={run.id} grewAt={run.grewAt} />}
      {run?.feeds.map(
        ({ name, restarts }, index) =>
          restarts > 0 && (
            <span key={index} className="truncated">
              {name}: {formatCountOf(restarts, 'restart')}
            </span>
          ),
      )}
      {kept && <StoredSize />}
      {task && <Progress task={task} />}
    </footer>
  );
}

function LineCounts({ run: { sources } }: { run: RunState }): ReactElement {
  const withUnread = sources.filter((source) => source.unreadLines > 0);
  return (
    <>
      <span>{linesRead(sources)}</span>
      {withUnread.length === 0 && <span>0 unread</span>}
      {withUnread.map(({ id, name, unreadLines }) => (
        <button
          key={id}
          className="link warning"
          title="List the lines that no reader knows"
          onClick={() => listUnread(id)}
        >
          {formatCount(unreadLines)} unread{sources.length > 1 && ` in ${name}`}
        </button>
      ))}
    </>
  );
}

function SessionLineCounts(): ReactElement {
  const sources = (useWorkbench(({ session }) => session?.runs) ?? []).flatMap((run) => run.sources);
  const unread = sources.reduce((sum, source) => sum + source.unreadLines, 0);
  return (
    <>
      <span>{linesRead(sources)}</span>
      <span className={unread > 0 ? 'warning' : undefined}>{formatCount(unread)} unread</span>
    </>
  );
}

function linesRead(sources: SourceState[]): string {
  return `${formatCountOf(
    sources.reduce((sum, source) => sum + source.lines, 0),
    'line',
  )} read`;
}

function LiveAge({ grewAt }: { grewAt: number | null }): ReactElement {
  const age = useAge(grewAt);
  return <span>{age === null ? 'Waiting for new lines' : `Last grew ${age}`}</span>;
}

const SIZE_STEP_MS = 5 * SECOND_MS;
const askStoredBytes = (): Promise<number | null> => engine().storedBytes();

function StoredSize(): ReactElement | null {
  const grewAt = useWorkbench(({ session }) => Math.max(0, ...(session?.runs ?? []).map((run) => run.grewAt ?? 0)));
  // It is asked in steps while a recording grows, and once more when that has stopped.
  const growth = [Math.floor(grewAt / SIZE_STEP_MS), useAge(grewAt || null) === JUST_NOW];
  const version = useWorkbench(({ session, task }) => {
    const runs = session?.runs.map(({ live, sources }) => [live, sources.length]);
    // What a log already held is recorded by a task, and is no growth.
    return [session?.id, session?.storage, runs, task === null, growth].join();
  });
  const bytes = useAnswer(askStoredBytes, null, version);
  if (bytes === null) return null;
  return (
    <button className="link" data-testid="stored-size" title="Open the library" onClick={menuActions.library}>
      {formatBytes(bytes)} in the library
    </button>
  );
}

function Progress({ task }: { task: NonNullable<WorkbenchState['task']> }): ReactElement {
  const { label, doneBytes, totalBytes } = task;
  return (
    <span className="progress row pushed" data-testid="progress">
      <span className="truncated">{label}</span>
      {totalBytes !== null && <progress aria-label={label} value={doneBytes} max={totalBytes} />}
      <span className="progress-bytes">
        {formatBytes(doneBytes)}
        {totalBytes !== null && ` of ${formatBytes(totalBytes)}`}
      </span>
      <button className="link" onClick={cancelTask}>
        Cancel
      </button>
    </span>
  );
}
