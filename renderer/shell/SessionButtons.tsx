import { ChevronDown, Save, Search } from 'lucide-react';
import type { ReactElement } from 'react';
import type { CommandId } from '../../app/api/commands';
import { isAvailable, menuActions } from '../actions/commands';
import { figuresScope } from '../state/answers';
import { shownMode, useWorkbench } from '../state/workbench';
import { IconButton } from '../ui/IconButton';
import { shortcutText } from '../ui/shortcuts';

const MENU_ID = 'export-menu';

export function SessionButtons(): ReactElement {
  const scope = useWorkbench((state) => (shownMode(state) === 'compare' ? 'comparison' : figuresScope().scope));
  return (
    <>
      <button
        className="button"
        title={`Write one file that is safe to send (${shortcutText('Ctrl+S')})`}
        onClick={menuActions.save}
      >
        <Save /> Save
      </button>
      <button className="button" popoverTarget={MENU_ID}>
        Export <ChevronDown />
      </button>
      <div id={MENU_ID} className="export-menu" popover="auto">
        <Export id="export-report" title="HTML report" hint={`Charts, findings and notes of the ${scope}`} />
        <Export id="export-tables" title="CSV files" hint={`Every event of the ${scope}`} />
        <Export id="export-trace" title="Perfetto trace" hint={`The ${scope}, for Perfetto’s timeline`} />
        <Export id="export-picture" title="PNG picture" hint="The window as it is now" />
      </div>
      <IconButton icon={Search} label="Commands" shortcut="Ctrl+K" onClick={menuActions.palette} />
    </>
  );
}

function Export({ id, title, hint }: { id: CommandId; title: string; hint: string }): ReactElement {
  const available = useWorkbench(() => isAvailable(id));
  return (
    <button hidden={!available} popoverTarget={MENU_ID} popoverTargetAction="hide" onClick={menuActions[id]}>
      <b>{title}…</b> <span className="muted">{hint}</span>
    </button>
  );
}
