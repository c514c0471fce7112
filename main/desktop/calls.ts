import { ipcMain, nativeTheme, type BrowserWindow } from 'electron';
import { z } from 'zod';
import { saveKinds, themes, type DesktopCalls } from '../../app/api';
import { commands } from '../../app/api/commands';
import { InputError, messageOf } from '../../app/errors';
import { channels, type CallReply } from './channels';
import { choosePaths, chooseSavePath, savePicture } from './dialogs';
import type { AppMenu } from './menu';
import { notify } from './notifications';
import type { Settings } from './settings';

type Method = keyof DesktopCalls;

const size = z.number().positive();
const requestSchemas: { [Name in Method]: z.ZodType<Parameters<DesktopCalls[Name]>> } = {
  choosePaths: z.tuple([z.enum(['files', 'folder']), z.string().optional()]),
  chooseSavePath: z.tuple([z.enum(saveKinds), z.string()]),
  savePicture: z.tuple([z.string(), z.object({ x: z.number(), y: z.number(), width: size, height: size })]),
  rememberPaths: z.tuple([z.array(z.string())]),
  enableCommands: z.tuple([z.array(z.enum(commands.map(({ id }) => id)))]),
  setTheme: z.tuple([z.enum(themes)]),
  notify: z.tuple([z.string(), z.string()]),
};

/** Serves `DesktopCalls`. Every request is checked before it is handled. */
export function serveCalls(window: BrowserWindow, settings: Settings, menu: AppMenu): void {
  const handlers: { [Name in Method]: (...request: Parameters<DesktopCalls[Name]>) => unknown } = {
    choosePaths: (kind, title) => choosePaths(window, kind, title),
    chooseSavePath: (kind, name) => chooseSavePath(window, settings, kind, name),
    savePicture: (name, area) => savePicture(window, settings, name, area),
    rememberPaths: (paths) => menu.remember(paths),
    enableCommands: (ids) => menu.enable(ids),
    setTheme(theme) {
      nativeTheme.themeSource = theme;
      settings.update({ theme });
    },
    notify: (title, body) => notify(window, title, body),
  };

  function handle(method: Method, request: unknown): unknown {
    const parsed = requestSchemas[method].safeParse(request);
    if (!parsed.success) throw new InputError(`The request to ${method}`, 'is not valid');
    return (handlers[method] as (...request: unknown[]) => unknown)(...parsed.data);
  }

  ipcMain.handle(channels.call, async (_event, method: Method, request): Promise<CallReply> => {
    try {
      return { answer: await handle(method, request) };
    } catch (error) {
      return { problem: messageOf(error) };
    }
  });
}
