// The entry of the desktop app.
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, ipcMain } from 'electron';
import { z } from 'zod';
import type { DesktopCommand } from '../../app/api';
import { stallsightHome } from '../sessions/home';
import { PRIVATE_FOLDER } from '../sessions/private-files';
import { serveCalls } from './calls';
import { channels } from './channels';
import { EngineHost } from './engine-host';
import { resolveNoHosts } from './lock-down';
import { AppMenu } from './menu';
import { notify } from './notifications';
import { Settings } from './settings';
import { createWindow, raise, reloadAfterCrashes } from './window';

const launchSchema = z.object({ paths: z.array(z.string()), follow: z.boolean() });
type Launch = z.infer<typeof launchSchema>;

/** Commands wait here while no page listens. */
const waiting: DesktopCommand[] = [];
let page: Electron.WebContents | null = null;

function send(command: DesktopCommand): void {
  if (page && !page.isDestroyed()) page.send(channels.command, command);
  else waiting.push(command);
}

function open(launch: Launch): void {
  if (launch.paths.length > 0) send({ type: 'open-paths', ...launch });
}

function launchFromArguments(): Launch {
  // In a checkout, the first plain argument is the app's own folder.
  const paths = process.argv
    .slice(1)
    .filter((argument) => !argument.startsWith('-'))
    .slice(process.defaultApp ? 1 : 0)
    // A Linux file manager may name a file by its URL.
    .map((path) => (path.startsWith('file:///') ? fileURLToPath(path) : resolve(path)));
  return { paths, follow: process.argv.includes('--follow') };
}

function run(): void {
  // Windows shows notifications only of an app that gives the id of its shortcut.
  if (process.platform === 'win32') app.setAppUserModelId('org.stallsight.Stallsight');
  const appFolder = resolve(import.meta.dirname, '../..');
  const settings = new Settings(app.getPath('userData'));
  const engine = new EngineHost(appFolder, {
    onRestart() {
      if (page && !page.isDestroyed()) engine.connect(page);
    },
    onRecovery(message, wasLive) {
      send({ type: 'restarted', message });
      if (wasLive) void notify(window, 'Stallsight stopped recording', message);
    },
  });
  const window = createWindow(appFolder, settings);
  serveCalls(window, settings, new AppMenu(settings, send));
  reloadAfterCrashes(window, {
    crash() {
      page = null;
      send({ type: 'restarted', message: 'The window crashed and was loaded again.' });
    },
    closeSession: () => engine.closeSession(),
  });

  ipcMain.on(channels.connect, () => {
    page = window.webContents;
    engine.connect(page);
    waiting.splice(0).forEach(send);
  });
  app.on('second-instance', (_event, _argv, _folder, launch) => {
    raise(window);
    open(launchSchema.parse(launch));
  });
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void Promise.allSettled([engine.stop(), settings.saved]).then(() => app.exit());
  });
}

const userData = join(stallsightHome(), 'desktop');
mkdirSync(userData, { recursive: true, mode: PRIVATE_FOLDER });
app.setPath('userData', userData);
resolveNoHosts();
const launch = launchFromArguments();
open(launch);
// macOS names the file that started the app before the app is ready.
app.on('open-file', (event, path) => {
  event.preventDefault();
  open({ paths: [path], follow: false });
});
if (app.requestSingleInstanceLock(launch)) void app.whenReady().then(run);
else app.quit();
