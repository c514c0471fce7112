import './sidebar.css';
import { Plug, Plus, Radio } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { RunState } from '../../app/api';
import { SIDES } from '../../app/compare/sides';
import { formatCount } from '../../app/format';
import { menuActions } from '../actions/commands';
import { shownMode, shownRun, useWorkbench } from '../state/workbench';
import { Notes } from './Notes';
import { RunItem } from './RunItem';
import { SideList } from './SideList';

/** A longer list gets a filter, and scrolls by itself. */
const MANY_RUNS = 12;

export function Sidebar(): ReactElement {
  const runs = useWorkbench(({ session }) => session?.runs) ?? [];
  const plan = useWorkbench(({ session }) => session?.comparison);
  const isFleet = useWorkbench(({ session }) => session?.fleet);
  const comparing = useWorkbench(shownMode) === 'compare';
  const marked = new Set(comparing ? SIDES.flatMap((side) => plan?.[side].map(({ run }) => run) ?? []) : []);
  const listed = runs.filter(({ id }) => !marked.has(id));
  return (
    <aside className="sidebar" aria-label="Runs and notes">
      {comparing && SIDES.map((side) => <SideList key={side} side={side} />)}
      {listed.length > 0 && (
        <>
          <h3 className="eyebrow">{comparing ? 'Not compared' : isFleet ? 'Nodes' : 'Runs'}</h3>
          <RunList runs={listed} markable={comparing || runs.length > 1 || Boolean(plan)} />
        </>
      )}
      {!comparing && (
        <>
          <button className="link sidebar-action" onClick={menuActions['add-run']}>
            <Plus /> Add another run…
          </button>
          <button className="link sidebar-action" onClick={menuActions.attach}>
            <Plug /> Attach to a VM…
          </button>
          <button className="link sidebar-action" onClick={menuActions['follow-source']}>
            <Radio /> Follow something live…
          </button>
        </>
      )}
      <Notes />
    </aside>
  );
}

function RunList({ runs, markable }: { runs: RunState[]; markable: boolean }): ReactElement {
  const shownId = useWorkbench((state) => shownMode(state) === 'run' && shownRun(state)?.id);
  const removable = useWorkbench(
    ({ session, task }) => session?.storage === 'viewing' && !task && session.runs.length > 1,
  );
  const [filter, setFilter] = useState('');
  const many = runs.length > MANY_RUNS;
  const wanted = many ? filter.trim().toLowerCase() : '';
  const matching = runs.filter(({ name, description }) => `${name} ${description}`.toLowerCase().includes(wanted));
  return (
    <>
      {many && (
        <input
          className="field run-filter"
          type="search"
          aria-label="Filter the runs"
          placeholder={`Filter ${formatCount(runs.length)}`}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      <ul className={many ? 'many-runs' : undefined}>
        {matching.map((run) => (
          <RunItem key={run.id} run={run} shown={run.id === shownId} removable={removable} markable={markable} />
        ))}
      </ul>
    </>
  );
}
