import type { ReactElement } from 'react';
import type { RunState } from '../../app/api';
import { SIDE_STYLES } from '../../app/chart/side-styles';
import { SIDES } from '../../app/compare/sides';
import type { SideName } from '../../app/session/manifest';
import { mark, unmark } from '../compare/actions';
import { useWorkbench } from '../state/workbench';

/** Puts a run on a side of the comparison, or takes it off. */
export function SideToggles({ run }: { run: RunState }): ReactElement {
  return (
    <span className="side-toggles">
      {SIDES.map((side) => (
        <SideToggle key={side} run={run} side={side} />
      ))}
    </span>
  );
}

function SideToggle({ run, side }: { run: RunState; side: SideName }): ReactElement {
  const marked = useWorkbench(
    ({ session }) => session?.comparison?.[side].some((member) => member.run === run.id) ?? false,
  );
  return (
    <button
      aria-label={`${run.name} as ${side}`}
      aria-pressed={marked}
      title={marked ? `Take it off the ${side}` : `Compare it as ${side}`}
      onClick={() => (marked ? unmark(side, run.id) : mark(side, { run: run.id, range: null }))}
    >
      {SIDE_STYLES[side].label[0]}
    </button>
  );
}
