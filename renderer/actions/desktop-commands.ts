import type { DesktopCommand, MenuCommand } from '../../app/api';
import { ENGINE_RESTARTED } from '../engine/connection';
import { showKeys, showMachine } from '../state/dialogs';
import { showError } from '../state/messages';
import { anotherRun, chooseAndOpen, closeSession, openPaths, save, thisRun } from './session';

export const menuActions: Record<MenuCommand, () => void> = {
  open: () => chooseAndOpen('new-session'),
  'open-folder': () => chooseAndOpen('new-session', { folder: true }),
  follow: () => chooseAndOpen('new-session', { follow: true }),
  attach: showMachine,
  'add-to-run': () => chooseAndOpen(thisRun()),
  'add-run': () => chooseAndOpen(anotherRun()),
  save,
  'close-session': closeSession,
  'show-keys': showKeys,
};

export function runDesktopCommand(command: DesktopCommand): void {
  if (command.type === 'open-paths') openPaths(command.paths, 'new-session', command.follow);
  else if (command.type === 'engine-restarted') showError(ENGINE_RESTARTED);
  else menuActions[command.type]();
}
