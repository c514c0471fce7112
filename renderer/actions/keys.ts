import { commands } from '../../app/api/commands';
import { dismissError, useMessages } from '../state/messages';
import { keyName } from '../ui/shortcuts';
import { isAvailable, runCommand } from './commands';

function comesFrom(event: Event, selector: string): boolean {
  return event.target instanceof Element && event.target.closest(selector) !== null;
}

export function isTyping(event: Event): boolean {
  return comesFrom(event, 'input, textarea, dialog, select:open');
}

/** Whether the focused control or an open menu has its own use for the key. */
function isTaken(event: KeyboardEvent, key: string): boolean {
  if (event.defaultPrevented || (isTyping(event) && !key.startsWith('Ctrl+'))) return true;
  if (key === 'Esc') return document.querySelector(':popover-open') !== null;
  return key === 'Enter' && comesFrom(event, 'button, summary, select, [role=separator]');
}

export function listenForKeys(): void {
  window.addEventListener('keydown', (event) => {
    const key = keyName(event, window.desktop.platform);
    if (key === null || isTaken(event, key)) return;
    if (key === 'Esc' && useMessages.getState().error) return dismissError();
    const command = commands.find(({ id, keys }) => keys?.includes(key) && isAvailable(id));
    if (!command) return;
    // This also keeps the menu from running it a second time.
    event.preventDefault();
    runCommand(command.id);
  });
}
