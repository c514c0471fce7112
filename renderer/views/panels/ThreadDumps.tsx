import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { BlockingChain, Deadlock, DumpLine, ThreadDumpFigures } from '../../../app/api';
import { formatCount, formatCountOf, UNKNOWN } from '../../../app/format';
import { showLine } from '../../state/log';
import { counted, detail, DUMP_SAMPLES, type Headline } from '../headline';
import { formatThreads, withoutPackage } from '../../../app/chart/lock-names';
import { Capped } from './Capped';
import type { PanelKind } from './panel';

export const threadDumpsPanel: PanelKind<ThreadDumpFigures> = {
  label: 'Who blocks whom',
  show: (figures, { controls, blindSpots }) => ({
    shape: 'wide',
    badge: DUMP_SAMPLES,
    headline: headlineOf(figures),
    body: (
      <div className="panel">
        <div className="chart-bar">{controls}</div>
        <div className="panel-scroll">
          <Blocking figures={figures} />
          {blindSpots}
        </div>
      </div>
    ),
  }),
};

function headlineOf({ dumps, threads, blockedPerDump, mostBlocked, deadlocks }: ThreadDumpFigures): Headline {
  if (dumps === 0) return { figure: UNKNOWN, meaning: 'no thread dump here', details: [] };
  return {
    figure: formatThreads(blockedPerDump),
    meaning: `${blockedPerDump === 1 ? 'thread' : 'threads'} seen waiting${dumps > 1 ? ', on average' : ''}`,
    details: [
      deadlocks.length > 0 && <span className="danger">{formatCountOf(deadlocks.length, 'deadlock')}</span>,
      counted(dumps, 'dump'),
      dumps > 1 && detail('at most', formatCount(mostBlocked), 'waiting'),
      detail(dumps > 1 ? 'up to' : '', formatCount(threads), 'threads in all'),
    ],
  };
}

/** Deadlocks, then each lock's owner with the threads that waited for it. */
export function Blocking({ figures: { dumps, chains, deadlocks } }: { figures: ThreadDumpFigures }): ReactElement {
  if (dumps > 0 && chains.length + deadlocks.length === 0) {
    return <p className="muted">No thread was seen waiting for a lock.</p>;
  }
  // A chain within a deadlock would only repeat it.
  const deadlocked = new Set(deadlocks.flatMap(({ threads }) => threads.map(({ thread }) => thread)));
  const others = chains.filter(
    (chain) => !chain.deadlocked || chain.waiters.some(({ thread }) => !deadlocked.has(thread)),
  );
  return (
    <div className="tiles">
      <Capped items={deadlocks} first={10} show={(deadlock) => <DeadlockTile deadlock={deadlock} dumps={dumps} />} />
      <Capped items={others} first={20} show={(chain) => <ChainTile chain={chain} dumps={dumps} />} />
    </div>
  );
}

function seenIn(seen: number, dumps: number): string {
  return dumps > 1 ? `in ${formatCount(seen)} of ${formatCount(dumps)} dumps` : '';
}

function DeadlockTile({
  deadlock: { threads, dumps: seen },
  dumps,
}: {
  deadlock: Deadlock;
  dumps: number;
}): ReactElement {
  return (
    <article className="tile deadlock" aria-label="Deadlock">
      <header className="row danger">
        <TriangleAlert /> <b>Deadlock of {formatCountOf(threads.length, 'thread')}</b>
        <span className="muted pushed">{seenIn(seen, dumps)}</span>
      </header>
      {threads.map(({ thread, lock, site, at }, index) => (
        <p key={index}>
          <ThreadLink thread={thread} at={at} /> <span className="muted">waits {site && `at ${site} `}for</span>{' '}
          <Lock name={lock} />
          <span className="muted">, held by</span> {threads[(index + 1) % threads.length].thread}
        </p>
      ))}
    </article>
  );
}

function ChainTile({ chain, dumps }: { chain: BlockingChain; dumps: number }): ReactElement {
  const { owner, lock, mostWaiters, ownerWaitsFor, deadlocked, waiters } = chain;
  return (
    <article className="tile" aria-label={`Waiting for ${lock}`}>
      <header>
        <b>{owner ?? 'No named owner'}</b> <span className="muted">{owner ? 'holds' : 'of'}</span> <Lock name={lock} />
      </header>
      {ownerWaitsFor && (
        <p className={deadlocked ? 'danger' : 'warning'}>
          {deadlocked ? 'Deadlocked: it' : 'It'} waits in turn for <Lock name={ownerWaitsFor.lock} />
          {ownerWaitsFor.owner && `, held by ${ownerWaitsFor.owner}`}
        </p>
      )}
      <p className="muted">
        {dumps > 1 && 'Up to '}
        {formatCountOf(mostWaiters, 'thread')} waiting {seenIn(chain.dumps, dumps)}
      </p>
      <div className="waiters">
        <Capped
          items={waiters}
          first={4}
          show={({ thread, site, at }) => (
            <p className="truncated" title={site ?? undefined}>
              <ThreadLink thread={thread} at={at} /> <span className="muted">{site}</span>
            </p>
          )}
        />
      </div>
    </article>
  );
}

function Lock({ name }: { name: string }): ReactElement {
  return <span title={name}>{withoutPackage(name)}</span>;
}

function ThreadLink({ thread, at }: { thread: string; at: DumpLine }): ReactElement {
  return (
    <button className="inline-link" title="Show its stack in the log" onClick={() => showLine(at.sourceId, at.line)}>
      {thread}
    </button>
  );
}
