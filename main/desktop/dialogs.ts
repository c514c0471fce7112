import { dialog, type BrowserWindow } from 'electron';
import { SESSION_EXTENSION } from '../../app/session/layout';

export async function choosePaths(window: BrowserWindow, kind: unknown): Promise<string[]> {
  const properties = kind === 'folder' ? (['openDirectory'] as const) : (['openFile', 'multiSelections'] as const);
  const { canceled, filePaths } = await dialog.showOpenDialog(window, { properties: [...properties] });
  return canceled ? [] : filePaths;
}

export async function chooseSavePath(window: BrowserWindow, sessionName: unknown): Promise<string | null> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: `${String(sessionName).replace(/[\\/:*?"<>|]/g, '-')}.${SESSION_EXTENSION}`,
    filters: [{ name: 'Stallsight session', extensions: [SESSION_EXTENSION] }],
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  });
  return canceled ? null : filePath;
}
