import './side-setup.css';
import { FolderOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Sides } from '../../app/api';
import { SIDES } from '../../app/compare/sides';
import type { SideName } from '../../app/session/manifest';
import { useWorkbench } from '../state/workbench';
import { changePlan, chooseIntoSide } from './actions';
import { SideMark } from './marks';
import { memberName } from './members';

const MEANINGS: Sides<string> = { baseline: 'Before the change', candidate: 'After the change' };

function SideCard({ side, names }: { side: SideName; names: string[] }): ReactElement {
  return (
    <div className="card side-card" role="group" aria-label={side}>
      <h2>
        <SideMark side={side} />
      </h2>
      <ul>
        {names.length === 0 && <li className="muted">{MEANINGS[side]}</li>}
        {names.map((name, index) => (
          <li key={index} className="truncated" title={name}>
            {name}
          </li>
        ))}
      </ul>
      <button className="button" onClick={() => chooseIntoSide(side)}>
        <FolderOpen /> Open {side} logs…
      </button>
    </div>
  );
}

/** What Compare shows while a side is empty, or before there is a session. */
export function SideSetup(): ReactElement {
  const plan = useWorkbench(({ session }) => session?.comparison);
  const runs = useWorkbench(({ session }) => session?.runs) ?? [];
  const unmarked = runs.filter(({ id }) => !SIDES.some((side) => plan?.[side].some(({ run }) => run === id)));
  const empty = SIDES.filter((side) => !plan?.[side].length);
  // With no more runs than empty sides there is one obvious choice, in the order of opening.
  const offered = unmarked.length > 0 && unmarked.length <= empty.length ? unmarked : [];
  const accept = (): void =>
    changePlan(() => Object.fromEntries(offered.map(({ id }, index) => [empty[index], [{ run: id, range: null }]])));
  return (
    <section className="setup" aria-label="Choose what to compare">
      <h1>Did the change help?</h1>
      <p className="muted">
        Each file is one run. One a side will do; five a side tell a change from the noise between runs.
      </p>
      <div className="side-cards">
        {SIDES.map((side) => (
          <SideCard key={side} side={side} names={plan?.[side].map(memberName) ?? []} />
        ))}
      </div>
      {offered.length > 0 && (
        <button className="button primary" onClick={accept}>
          <span className="truncated">
            Use {offered.map(({ name }, index) => `${name} as the ${empty[index]}`).join(' and ')}
          </span>
        </button>
      )}
      {runs.length === 0 ? (
        <button className="link" onClick={() => useWorkbench.setState({ choosingSides: false })}>
          Back
        </button>
      ) : (
        <p className="muted">
          Or mark open runs with <kbd>B</kbd> and <kbd>C</kbd> in the sidebar. To compare two ranges of one run, drag
          over each in the timeline.
        </p>
      )}
    </section>
  );
}
