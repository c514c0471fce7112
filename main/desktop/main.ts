// The entry of the desktop app.
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { app, ipcMain } from 'electron';
import { z } from 'zod';
import type { DesktopCommand } from '../../app/api';
import { stallsightHome } from '../sessions/home';
import { PRIVATE_FOLDER } from '../sessions/private-files';
import { channels } from './channels';
import { choosePaths, chooseSavePath } from './dialogs';
import { EngineHost } from './engine-host';
import { setMenu } from './menu';
import { Settings } from './settings';
import { createWindow } from './window';

const MAX_RECENT = 10;
const pathsSchema = z.array(z.string());
const launchSchema = z.object({ paths: pathsSchema, follow: z.boolean() });
type Launch = z.infer<typeof launchSchema>;

function launchFromArguments(): Launch {
  // In a checkout, the first plain argument is the app's own folder.
  const paths = process.argv
    .slice(1)
    .filter((argument) => !argument.startsWith('-'))
    .slice(process.defaultApp ? 1 : 0);
  return { paths: paths.map((path) => resolve(path)), follow: process.argv.includes('--follow') };
}

function run(): void {
  const appFolder = resolve(import.meta.dirname, '../..');
  const settings = new Settings(app.getPath('userData'));
  const engine = new EngineHost(appFolder, () => {
    if (window.isDestroyed()) return;
    engine.connect(window.webContents);
    send({ type: 'engine-restarted' });
  });
  const window = createWindow(appFolder, settings);

  // Commands wait until the page listens.
  let waiting: DesktopCommand[] | null = [];
  const send = (command: DesktopCommand): void => {
    if (waiting) waiting.push(command);
    else window.webContents.send(channels.command, command);
  };
  const open = (launch: Launch): void => {
    if (launch.paths.length > 0) send({ type: 'open-paths', ...launch });
  };

  ipcMain.on(channels.connect, () => {
    engine.connect(window.webContents);
    const commands = waiting ?? [];
    waiting = null;
    commands.forEach(send);
  });
  ipcMain.handle(channels.choosePaths, (_event, kind) => choosePaths(window, kind));
  ipcMain.handle(channels.chooseSavePath, (_event, name) => chooseSavePath(window, name));
  ipcMain.on(channels.rememberPaths, (_event, request) => {
    const paths = pathsSchema.parse(request);
    const others = settings.values.recent.filter((entry) => entry.join('\0') !== paths.join('\0'));
    settings.update({ recent: [paths, ...others].slice(0, MAX_RECENT) });
    setMenu(settings.values.recent, send);
  });

  app.on('second-instance', (_event, _argv, _folder, launch) => {
    if (window.isDestroyed()) return;
    if (window.isMinimized()) window.restore();
    window.focus();
    open(launchSchema.parse(launch));
  });
  app.on('open-file', (_event, path) => open({ paths: [path], follow: false }));
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void engine.stop().finally(() => app.exit());
  });

  setMenu(settings.values.recent, send);
  open(launchFromArguments());
}

const userData = join(stallsightHome(), 'desktop');
mkdirSync(userData, { recursive: true, mode: PRIVATE_FOLDER });
app.setPath('userData', userData);
if (app.requestSingleInstanceLock(launchFromArguments())) void app.whenReady().then(run);
else app.quit();
