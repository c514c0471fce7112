import './keys.css';
import type { ReactElement } from 'react';
import { commandGroups, commands, type CommandGroup, type CommandInfo } from '../../app/api/commands';
import { Dialog } from '../ui/Dialog';
import { Keys } from '../ui/Keys';

/** What the mouse, a chart or the system handles, and so is no command. */
const GESTURES: (CommandInfo & { group: CommandGroup })[] = [
  { group: 'Open', title: 'Paste log text', keys: ['Ctrl+V'] },
  { group: 'Move', title: 'Zoom at the pointer', keys: ['Ctrl+wheel'] },
  { group: 'Move', title: 'Pan', keys: ['Shift+drag'] },
  { group: 'Inspect', title: 'Select a range', keys: ['Drag', 'Shift+←', 'Shift+→'] },
  { group: 'Inspect', title: 'Move the crosshair', keys: ['←', '→'] },
  { group: 'Inspect', title: 'Show the nearest event', keys: ['Click', 'Space'] },
];

export function KeysDialog(): ReactElement {
  const inputs = [...commands, ...GESTURES].filter(({ keys }) => keys);
  return (
    <Dialog title="Keys and mouse">
      <div className="key-groups">
        {Object.keys(commandGroups).map((group) => (
          <div key={group}>
            <h3 className="eyebrow">{group}</h3>
            {inputs
              .filter((input) => input.group === group)
              .map(({ title, keys }) => (
                <p key={title} className="row">
                  {title.replace('…', '')} <Keys keys={keys} />
                </p>
              ))}
          </div>
        ))}
      </div>
    </Dialog>
  );
}
