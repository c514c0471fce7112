import type { ReactElement } from 'react';
import type { StalledTime } from '../../app/api';
import { disguisedSentences, stalledGroups, type StalledGroup } from '../../app/findings/outline';
import { formatCountOf, formatDuration } from '../../app/format';

const COLOURS: Readonly<Record<string, string>> = {
  'GC pauses': 'var(--pauses)',
  'Reaching safepoints': 'var(--series-4)',
  'Other safepoint time': 'var(--series-1)',
  Locks: 'var(--locks)',
  'Run queues': 'var(--queues)',
  'Held up by GC': 'var(--pauses)',
};

export function StalledSplit({ stalled }: { stalled: StalledTime }): ReactElement | null {
  const groups = stalledGroups(stalled);
  if (groups.length === 0) return null;
  const [disguised, ...disguisedLocks] = disguisedSentences(stalled);
  return (
    <section className="stalled card" aria-label="Where the stalled time went">
      {groups.map((group) => (
        <Group key={group.name} group={group} />
      ))}
      {disguised && <p className="muted">{disguised}</p>}
      {disguisedLocks.length > 0 && (
        <details>
          <summary>{formatCountOf(disguisedLocks.length, 'lock')} mostly waited for GC</summary>
          <div className="finding muted">
            {disguisedLocks.map((sentence) => (
              <p key={sentence}>{sentence}</p>
            ))}
          </div>
        </details>
      )}
    </section>
  );
}

function Group({ group: { name, title, totalMs, parts } }: { group: StalledGroup }): ReactElement {
  return (
    <div data-testid={`stalled-${name}`}>
      <p className="row">
        <b>{title}</b>
        <b className="pushed">{formatDuration(totalMs)}</b>
      </p>
      <div className="stalled-bar" aria-hidden>
        {parts.map(
          ({ label, ms }) =>
            !!ms && <span key={label} style={{ flexGrow: ms / totalMs, background: COLOURS[label] }} />,
        )}
      </div>
      {parts.map(({ label, ms }) => (
        <p key={label} className="row">
          <span className="swatch" style={{ background: ms === null ? 'var(--track)' : COLOURS[label] }} />
          {label}
          <span className={ms === null ? 'pushed muted' : 'pushed'}>
            {ms === null ? 'not recorded' : formatDuration(ms)}
          </span>
        </p>
      ))}
    </div>
  );
}
