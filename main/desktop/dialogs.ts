import { existsSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { app, dialog, nativeImage, type BrowserWindow, type NativeImage, type Rectangle } from 'electron';
import type { SaveKind } from '../../app/api';
import { SESSION_EXTENSION } from '../../app/session/layout';
import { replaceFile } from '../sessions/replace-file';
import { explaining } from '../sources/system-errors';
import type { Settings } from './settings';

const FILE_TYPES: Record<SaveKind, { name: string; extension: string } | null> = {
  session: { name: 'Stallsight session', extension: SESSION_EXTENSION },
  html: { name: 'HTML report', extension: 'html' },
  csv: { name: 'CSV table', extension: 'csv' },
  trace: { name: 'Trace for Perfetto', extension: 'json' },
  png: { name: 'PNG picture', extension: 'png' },
  folder: null,
};

/** File systems allow 255 bytes, and a character can take three. */
const LONGEST_NAME = 80;

export async function choosePaths(window: BrowserWindow, kind: 'files' | 'folder', title?: string): Promise<string[]> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window, {
    // macOS shows the message, and the others the title.
    title,
    message: title,
    properties: kind === 'folder' ? ['openDirectory'] : ['openFile', 'multiSelections'],
  });
  return canceled ? [] : filePaths;
}

export async function chooseSavePath(
  window: BrowserWindow,
  settings: Settings,
  kind: SaveKind,
  name: string,
): Promise<string | null> {
  const type = FILE_TYPES[kind];
  const ending = type ? `.${type.extension}` : '';
  const fileName = name.replace(/[\\/:*?"<>|\p{Cc}]|^\./gu, '-').slice(0, LONGEST_NAME) + ending;
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: join(settings.values.saveFolder ?? app.getPath('home'), fileName),
    filters: type ? [{ name: type.name, extensions: [type.extension] }] : [],
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  });
  if (canceled) return null;
  settings.update({ saveFolder: dirname(filePath) });
  // Linux adds no extension. Adding it must not replace a file that the dialog did not ask about.
  return extname(filePath) || existsSync(filePath + ending) ? filePath : filePath + ending;
}

/** `area` is in the page's pixels. */
export async function savePicture(
  window: BrowserWindow,
  settings: Settings,
  name: string,
  area: Rectangle,
): Promise<string | null> {
  const picture = await capture(window, area);
  const path = await chooseSavePath(window, settings, 'png', name);
  if (path === null) return null;
  await replaceFile(path, [picture.toPNG()]).catch(explaining(path, 'written'));
  return path;
}

/** `capturePage` can give a frame from before the page's last change, such as one with the palette still open. */
async function capture(window: BrowserWindow, { x, y, width, height }: Rectangle): Promise<NativeImage> {
  const { webContents } = window;
  webContents.debugger.attach();
  const { data } = (await webContents.debugger
    .sendCommand('Page.captureScreenshot')
    .finally(() => webContents.debugger.detach())) as { data: string };
  const page = nativeImage.createFromBuffer(Buffer.from(data, 'base64'));
  const scale = (page.getSize().width / window.getContentBounds().width) * webContents.getZoomFactor();
  const scaled = (length: number): number => Math.round(length * scale);
  return page.crop({ x: scaled(x), y: scaled(y), width: scaled(width), height: scaled(height) });
}
