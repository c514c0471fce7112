import { join } from 'node:path';
import { BrowserWindow, dialog, nativeTheme, screen, type Rectangle } from 'electron';
import { Crashes } from './crashes';
import { lockDown } from './lock-down';
import type { Settings } from './settings';

const USUAL_SIZE = { width: 1600, height: 960 };
/** Of a screen on which the usual size would look lost. */
const SCREEN_SHARE = 0.7;

export function createWindow(appFolder: string, settings: Settings): BrowserWindow {
  const { bounds, maximized, theme } = settings.values;
  nativeTheme.themeSource = theme;
  const window = new BrowserWindow({
    ...(bounds && isOnScreen(bounds) ? bounds : firstSize()),
    minWidth: 960,
    minHeight: 600,
    title: 'Stallsight',
    icon: join(appFolder, 'assets/icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#11141a' : '#f2f4f7',
    webPreferences: {
      preload: join(appFolder, 'out/preload/preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  if (maximized) window.maximize();
  window.on('close', () => settings.update({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }));

  const pageFolder = join(appFolder, 'out/renderer');
  lockDown(window.webContents, pageFolder);
  void window.loadFile(join(pageFolder, 'index.html'));
  return window;
}

export function raise(window: BrowserWindow): void {
  if (window.isDestroyed()) return;
  if (window.isMinimized()) window.restore();
  window.focus();
}

/** The engine holds the session and its view, so a page that is loaded again shows both. In a loop, the user decides. */
export function reloadAfterCrashes(window: BrowserWindow, on: { crash(): void; closeSession(): void }): void {
  const crashes = new Crashes();
  async function reload(): Promise<void> {
    if (crashes.looping) {
      const { response } = await dialog.showMessageBox(window, {
        type: 'error',
        message: 'The window keeps crashing.',
        detail: 'Any recording goes on until the session is closed. A kept session stays in the library.',
        buttons: ['Try again', 'Close the session'],
        cancelId: 0,
      });
      if (response === 1) on.closeSession();
    }
    if (!window.isDestroyed()) window.reload();
  }
  window.webContents.on('did-finish-load', () => crashes.cameBack());
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'clean-exit') return;
    crashes.add();
    on.crash();
    // Chromium is still taking the old page apart.
    setImmediate(() => void reload());
  });
}

function firstSize(): { width: number; height: number } {
  const area = screen.getPrimaryDisplay().workAreaSize;
  const fitted = (side: 'width' | 'height'): number =>
    Math.min(area[side], Math.max(USUAL_SIZE[side], Math.round(area[side] * SCREEN_SHARE)));
  return { width: fitted('width'), height: fitted('height') };
}

function isOnScreen({ x, y, width, height }: Rectangle): boolean {
  const area = screen.getDisplayMatching({ x, y, width, height }).workArea;
  return x < area.x + area.width && x + width > area.x && y < area.y + area.height && y + height > area.y;
}
