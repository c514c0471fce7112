import './log.css';
import { useMemo, useState, type ReactElement } from 'react';
import type { EventDetail, SourceState } from '../../app/api';
import { formatCount, formatCountOf } from '../../app/format';
import { returnLogToEvent, showLine, useLog } from '../state/log';
import { shownRun, useWorkbench } from '../state/workbench';
import { Picker } from '../ui/choices';
import { LogLines } from './LogLines';
import { LogSearch } from './LogSearch';
import { placeInFile } from '../../app/model/source';
import { UnreadLines } from './UnreadLines';

/** The raw log: at the event's lines, unless the user has sent it elsewhere. */
export function LogPane({ event }: { event: EventDetail | null }): ReactElement | null {
  const run = useWorkbench(shownRun);
  const { place, listsUnread } = useLog();
  const [needle, setNeedle] = useState('');
  const wanted = place?.source ?? event?.ref.source;
  const source = run?.sources.find(({ id }) => id === wanted) ?? run?.sources.at(0);

  const eventHere = event?.ref.source === source?.id ? event : null;
  const first = eventHere?.firstLine;
  const last = eventHere?.ref.line;
  const eventLines = useMemo(() => (first && last ? { from: first, to: last } : null), [first, last]);
  const target = useMemo(() => (place ? { from: place.line, to: place.line } : eventLines), [place, eventLines]);
  if (!run || !source) return null;

  const names = Object.fromEntries(run.sources.map(({ id, name }) => [id, name]));
  return (
    <div className="log drawer-pane">
      <header className="row">
        {run.sources.length > 1 && (
          <Picker label="Log" value={source.id} options={names} onChange={(id) => showLine(id, 1)} />
        )}
        <span className="truncated muted" data-testid="log-place">
          {listsUnread
            ? `${formatCountOf(source.unreadLines, 'unread line')} in ${source.name}`
            : caption(source, target?.to, run.sources.length > 1)}
        </span>
        {place && (event || listsUnread) && (
          <button className="link" onClick={returnLogToEvent}>
            {event ? 'Back to the event' : 'Back to the log'}
          </button>
        )}
        <LogSearch run={run.id} source={source.id} from={target?.to ?? 0} needle={needle} onChange={setNeedle} />
      </header>
      {listsUnread ? (
        <UnreadLines key={`${run.id}/${source.id}`} run={run.id} source={source} />
      ) : (
        <LogLines
          key={`${run.id}/${source.id}`}
          run={run.id}
          source={source}
          target={target}
          eventLines={eventLines}
          needle={needle}
        />
      )}
    </div>
  );
}

function caption(source: SourceState, line: number | undefined, namedBeside: boolean): string {
  if (line === undefined) return namedBeside ? '' : source.name;
  const place = placeInFile(source, line);
  const file = namedBeside && source.files.length === 1 ? '' : `${place.file}, `;
  return `${file}line ${formatCount(place.line)}`;
}
