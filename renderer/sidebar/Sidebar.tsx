import './sidebar.css';
import { Plug, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { menuActions } from '../actions/desktop-commands';
import { shownRun, useWorkbench } from '../state/workbench';
import { Notes } from './Notes';
import { RunItem } from './RunItem';

export function Sidebar(): ReactElement {
  const runs = useWorkbench(({ session }) => session?.runs);
  const shownId = useWorkbench((state) => shownRun(state)?.id);
  const onlyViewed = useWorkbench(({ session, task }) => session?.storage === 'viewing' && !task);
  return (
    <aside className="sidebar" aria-label="Runs and notes">
      <h3 className="eyebrow">Runs</h3>
      <ul>
        {runs?.map((run) => (
          <RunItem key={run.id} run={run} shown={run.id === shownId} removable={onlyViewed && runs.length > 1} />
        ))}
      </ul>
      <button className="link sidebar-action" onClick={menuActions['add-run']}>
        <Plus /> Add another run…
      </button>
      <button className="link sidebar-action" onClick={menuActions.attach}>
        <Plug /> Attach to a VM…
      </button>
      <Notes />
    </aside>
  );
}
