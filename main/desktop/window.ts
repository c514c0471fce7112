import { join } from 'node:path';
import { BrowserWindow, nativeTheme, screen, session, type Rectangle } from 'electron';
import type { Settings } from './settings';

const DEFAULT_SIZE = { width: 1600, height: 960 };

export function createWindow(appFolder: string, settings: Settings): BrowserWindow {
  lockDown();
  const { bounds, maximized } = settings.values;
  const window = new BrowserWindow({
    ...(bounds && isOnScreen(bounds) ? bounds : DEFAULT_SIZE),
    minWidth: 960,
    minHeight: 600,
    title: 'Stallsight',
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#12151c' : '#f4f5f8',
    webPreferences: {
      preload: join(appFolder, 'out/preload/preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  if (maximized) window.maximize();
  window.on('close', () => settings.update({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }));

  window.webContents.on('will-navigate', (event) => event.preventDefault());
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit' && reason !== 'launch-failed') window.reload();
  });
  void window.loadFile(join(appFolder, 'out/renderer/index.html'));
  return window;
}

/** The window has no business on the network, and needs no permission but to copy a command. */
function lockDown(): void {
  const { webRequest } = session.defaultSession;
  webRequest.onBeforeRequest({ urls: ['*://*/*', 'ws://*/*', 'wss://*/*'] }, (_request, answer) =>
    answer({ cancel: true }),
  );
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(permission === 'clipboard-sanitized-write'),
  );
}

function isOnScreen({ x, y, width, height }: Rectangle): boolean {
  const area = screen.getDisplayMatching({ x, y, width, height }).workArea;
  return x < area.x + area.width && x + width > area.x && y < area.y + area.height && y + height > area.y;
}
