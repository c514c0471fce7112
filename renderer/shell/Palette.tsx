import './palette.css';
import { Command } from 'cmdk';
import { useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { commands, type CommandInfo } from '../../app/api/commands';
import { isAvailable, runCommand } from '../actions/commands';
import { openExample, openPaths } from '../actions/session';
import { showRun } from '../compare/actions';
import { useAnswer } from '../engine/latest';
import { fetchOffers, type Offers } from '../start/offers';
import { closeDialog } from '../state/dialogs';
import { useWorkbench } from '../state/workbench';
import { Dialog } from '../ui/Dialog';
import { Keys } from '../ui/Keys';

interface Entry extends CommandInfo {
  id: string;
  group: string;
  run: () => void;
}

function entriesOf(offers: Offers | null): Entry[] {
  const runs = useWorkbench.getState().session?.runs ?? [];
  return [
    ...commands
      .filter(({ id }) => id !== 'palette' && isAvailable(id))
      .map((command) => ({ ...command, run: () => runCommand(command.id) })),
    ...(runs.length > 1 ? runs : []).map(({ id, name }) => ({
      id,
      group: 'Runs',
      title: name,
      run: () => showRun(id),
    })),
    ...(offers?.library ?? []).map(({ path, name }) => ({
      id: path,
      group: 'Sessions',
      title: name,
      run: () => openPaths([path], 'new-session'),
    })),
    ...(offers?.examples ?? []).map(({ id, title }) => ({ id, group: 'Examples', title, run: () => openExample(id) })),
  ];
}

/** Every word must be there. Fuzzy matching would put a stray command under the Enter key. */
function matching(entries: Entry[], search: string): Entry[] {
  const words = search.toLowerCase().split(/\s+/);
  const holdsAll = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const byTitle = entries.filter(({ title }) => holdsAll(title));
  const byOtherWords = entries.filter(({ title, group, also = '' }) => holdsAll(`${title} ${group} ${also}`));
  return [...new Set([...byTitle, ...byOtherWords])];
}

function choose({ run }: Entry): void {
  // Closing gives the focus back, so it comes before a command that moves the focus.
  flushSync(closeDialog);
  run();
}

export function Palette(): ReactElement {
  const [search, setSearch] = useState('');
  const found = matching(entriesOf(useAnswer(fetchOffers, null)), search);
  return (
    <Dialog title="Commands" className="palette">
      <Command label="Find a command" shouldFilter={false} vimBindings={false} loop>
        <Command.Input placeholder="Type a command, a session or an example" value={search} onValueChange={setSearch} />
        <Command.List label="Commands" hidden={found.length === 0}>
          {found.map((entry) => (
            <Command.Item key={entry.group + entry.id} value={entry.group + entry.id} onSelect={() => choose(entry)}>
              <span className="muted">{entry.group}</span>
              <span className="truncated">{entry.title}</span>
              <Keys keys={entry.keys} />
            </Command.Item>
          ))}
        </Command.List>
        <Command.Empty>Nothing matches.</Command.Empty>
      </Command>
    </Dialog>
  );
}
