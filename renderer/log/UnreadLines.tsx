import { useState, type ReactElement } from 'react';
import type { RawLine, Requests, SourceState } from '../../app/api';
import { engine } from '../engine/connection';
import { useAnswer } from '../engine/latest';
import { showLine } from '../state/log';
import { LogLine } from './LogLine';

const PAGE_LINES = 500;

function fetchUnread(request: Requests['unreadLines']): Promise<RawLine[]> {
  return engine().unreadLines(request);
}

/** Only the lines that no reader knows, a page at a time. Each opens in its place in the log. */
export function UnreadLines({ run, source }: { run: string; source: SourceState }): ReactElement {
  const [from, setFrom] = useState(1);
  const lines = useAnswer(fetchUnread, { run, source: source.id, from, count: PAGE_LINES }, source.unreadLines);
  return (
    <div className="log-lines unread-lines" key={from} role="region" aria-label="Unread lines">
      {lines?.map((line) => (
        <button key={line.number} title="Show it in the log" onClick={() => showLine(source.id, line.number)}>
          <LogLine line={line} source={source} />
        </button>
      ))}
      <p className="row">
        {lines?.length === 0 && <span className="muted">No unread lines to show.</span>}
        {from > 1 && (
          <button className="link" onClick={() => setFrom(1)}>
            From the start
          </button>
        )}
        {lines?.length === PAGE_LINES && (
          <button className="link" onClick={() => setFrom(lines[PAGE_LINES - 1].number + 1)}>
            Next {PAGE_LINES}
          </button>
        )}
      </p>
    </div>
  );
}
