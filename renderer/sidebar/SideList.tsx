import { Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { SideName } from '../../app/session/manifest';
import { chooseIntoSide, showRun, unmark } from '../compare/actions';
import { SideMark } from '../compare/marks';
import { memberName, rangeOfMember } from '../compare/members';
import { runOf, useWorkbench } from '../state/workbench';
import { IconButton } from '../ui/IconButton';
import { RunProblems } from './RunItem';

/** The runs of one side of the comparison. */
export function SideList({ side }: { side: SideName }): ReactElement {
  const members = useWorkbench(({ session }) => session?.comparison?.[side]) ?? [];
  return (
    <>
      <h3 className="eyebrow">
        <SideMark side={side} />
      </h3>
      <ul className="side-list" aria-label={`Runs of the ${side}`}>
        {members.map((member) => {
          const run = runOf(member.run);
          // Runs of one side are mostly alike, so the first speaks for them.
          const isFirstOfItsKind =
            members.find((other) => runOf(other.run)?.description === run?.description) === member;
          const detail =
            rangeOfMember(member) ?? (isFirstOfItsKind && run?.description !== run?.name && run?.description);
          return (
            <li key={member.run}>
              <div className="sidebar-entry">
                <button title={`Open ${memberName(member)} in the timeline`} onClick={() => showRun(member.run)}>
                  <b className="truncated">{run?.name}</b>
                  {detail && <span className="muted">{detail}</span>}
                </button>
                <IconButton
                  icon={X}
                  label={`Take ${run?.name} off the ${side}`}
                  onClick={() => unmark(side, member.run)}
                />
              </div>
              {run && <RunProblems run={run} />}
            </li>
          );
        })}
      </ul>
      <button className="link sidebar-action" onClick={() => chooseIntoSide(side)}>
        <Plus /> Add {side} logs…
      </button>
    </>
  );
}
