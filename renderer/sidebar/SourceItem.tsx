import type { ReactElement } from 'react';
import type { RunState, SourceState } from '../../app/api';
import { formatCountOf, formatDuration } from '../../app/format';
import { LOST_LINES } from '../../app/readers/timeline';
import { SECOND_MS } from '../../app/time/units';
import { engine } from '../engine/connection';
import { showLine } from '../state/log';
import { attempt } from '../state/messages';

export function SourceItem({ run, source }: { run: RunState; source: SourceState }): ReactElement {
  const parts = source.files.filter(({ name }) => name !== LOST_LINES).length;
  const tag = tagOf(source);
  return (
    <details>
      <summary title={source.files.map((file) => file.name).join('\n')}>
        {source.name}
        {parts > 1 && ` in ${parts} parts`} {tag && <span className="badge">{tag}</span>}
      </summary>
      <div className="run-details">
        <p>{source.formats.join(', ')}</p>
        <button className="link" title="Show the raw log" onClick={() => showLine(source.id, 1)}>
          {formatCountOf(source.lines, 'line')}
        </button>
        {source.placement !== 'untimed' && run.axis?.clock !== 'order' && <OffsetField run={run.id} source={source} />}
      </div>
    </details>
  );
}

function tagOf({ placement, offsetMs }: SourceState): string | null {
  if (placement === 'untimed') return 'untimed';
  if (placement === 'other-clock') return 'other clock';
  if (offsetMs === null) return null;
  return `offset ${offsetMs > 0 ? '+' : ''}${formatDuration(offsetMs)}`;
}

function OffsetField({ run, source }: { run: string; source: SourceState }): ReactElement {
  function commit({ value, valueAsNumber, validity }: HTMLInputElement): void {
    const offsetMs = value === '' ? null : valueAsNumber * SECOND_MS;
    if (validity.badInput || offsetMs === source.offsetMs) return;
    void attempt(() => engine().setOffset({ run, source: source.id, offsetMs }));
  }
  return (
    <label className="offset" title="Moves this source later on the axis, or earlier if negative. Empty for none.">
      Clock offset, in seconds
      <input
        key={source.offsetMs}
        className="field"
        type="number"
        step="any"
        placeholder="none"
        defaultValue={source.offsetMs === null ? '' : source.offsetMs / SECOND_MS}
        onBlur={({ currentTarget }) => commit(currentTarget)}
        onKeyDown={({ key, currentTarget }) => {
          if (key === 'Enter') currentTarget.blur();
        }}
      />
    </label>
  );
}
