import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { EventDetail } from '../../app/api';
import { formatDuration } from '../../app/format';
import { showLine } from '../state/log';

const INDENT_PX = 12;
/** A phase starts unfolded if it took this much of the event. */
const WEIGHTY_SHARE = 0.25;

/** A debug log names dozens of phases, so only the weighty ones show their parts at first. */
export function Phases({ detail: { phases, durationMs, ref } }: { detail: EventDetail }): ReactElement {
  const [toggled, setToggled] = useState<Partial<Record<number, boolean>>>({});
  const whole = Math.max(durationMs ?? 0, ...phases.map((phase) => phase.ms)) || 1;
  const isUnfolded = (index: number): boolean => toggled[index] ?? phases[index].ms >= whole * WEIGHTY_SHARE;

  const rows: ReactElement[] = [];
  let foldedDepth = Infinity;
  for (const [index, { name, depth, ms, line }] of phases.entries()) {
    if (depth > foldedDepth) continue;
    const unfolded = isUnfolded(index);
    foldedDepth = unfolded ? Infinity : depth;
    const hasParts = (phases.at(index + 1)?.depth ?? 0) > depth;
    rows.push(
      <li key={index} className={depth > 0 ? 'part' : undefined}>
        <span className="phase-name" style={{ paddingLeft: depth * INDENT_PX }}>
          {hasParts && (
            <button
              className="phase-fold"
              aria-label={`Parts of ${name}`}
              aria-expanded={unfolded}
              onClick={() => setToggled({ ...toggled, [index]: !unfolded })}
            >
              {unfolded ? <ChevronDown /> : <ChevronRight />}
            </button>
          )}
          <button
            className="truncated"
            title={`${name}\nClick to show its line`}
            onClick={() => showLine(ref.source, line)}
          >
            {name}
          </button>
        </span>
        <i style={{ width: `${(ms / whole) * 100}%` }} />
        <span>{formatDuration(ms)}</span>
      </li>,
    );
  }
  return (
    <ul className="phases" aria-label="Phases">
      {rows}
    </ul>
  );
}
