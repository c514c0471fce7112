import type { DesktopCommand } from '../../app/api';
import { commands } from '../../app/api/commands';
import { showError } from '../state/messages';
import { useWorkbench } from '../state/workbench';
import { isAvailable, runCommand } from './commands';
import { openPaths } from './session';

export function runDesktopCommand(command: DesktopCommand): void {
  if (command.type === 'open-paths') openPaths(command.paths, 'new-session', command.follow);
  else if (command.type === 'restarted') showError(command.message);
  else runCommand(command.id);
}

export function keepMenuCurrent(): void {
  let told = '';
  function tell(): void {
    const ids = commands.map(({ id }) => id).filter(isAvailable);
    if (ids.join() !== told) void window.desktop.enableCommands(ids);
    told = ids.join();
  }
  tell();
  useWorkbench.subscribe(tell);
}
