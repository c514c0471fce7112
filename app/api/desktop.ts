import type { CommandId } from './commands';

export type DesktopCommand =
  | { type: 'command'; id: CommandId }
  /** From the command line, a second instance or the recent files. */
  | { type: 'open-paths'; paths: string[]; follow: boolean }
  /** The engine or the window crashed, and this is what became of the session. */
  | { type: 'restarted'; message: string };

/** What a save dialog offers. `folder` asks for the name of a folder that need not exist. */
export const saveKinds = ['session', 'html', 'csv', 'trace', 'png', 'folder'] as const;
export const themes = ['system', 'light', 'dark'] as const;

export type SaveKind = (typeof saveKinds)[number];
export type Theme = (typeof themes)[number];

/** What the window asks of the main process. */
export interface DesktopCalls {
  /** Empty if the user cancels. */
  choosePaths(kind: 'files' | 'folder', title?: string): Promise<string[]>;
  /** `name` is a suggestion, without an extension. Null if the user cancels. */
  chooseSavePath(kind: SaveKind, name: string): Promise<string | null>;
  /** Takes a picture of a part of the page, and then asks where to put it. Gives the path, or null. */
  savePicture(name: string, area: { x: number; y: number; width: number; height: number }): Promise<string | null>;
  /** Adds paths that opened well to the recent files. */
  rememberPaths(paths: string[]): Promise<void>;
  /** Greys out all other commands in the menu. */
  enableCommands(ids: CommandId[]): Promise<void>;
  setTheme(theme: Theme): Promise<void>;
  /** Shows a desktop notification. True when the user has clicked it, which also raises the window. */
  notify(title: string, body: string): Promise<boolean>;
}

/**
 * What the preload script gives the window, as `window.desktop`. After `connect`, the engine's port
 * arrives as a window message whose data is `ENGINE_PORT_MESSAGE`, and again after each restart of the engine.
 */
export interface DesktopApi<DroppedFile> extends DesktopCalls {
  /** As Node's `process.platform`. */
  platform: string;
  /** The user's home folder, if the environment names it. */
  home: string | undefined;
  connect(onCommand: (command: DesktopCommand) => void): void;
  pathOf(file: DroppedFile): string;
}

export const ENGINE_PORT_MESSAGE = 'engine-port';
