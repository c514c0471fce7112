export type MenuCommand =
  'open' | 'open-folder' | 'follow' | 'attach' | 'add-to-run' | 'add-run' | 'save' | 'close-session' | 'show-keys';

export type DesktopCommand =
  | { type: MenuCommand }
  /** From the command line, a second instance or the recent files. */
  | { type: 'open-paths'; paths: string[]; follow: boolean }
  /** The engine stopped and a new one runs. A new port has been posted. */
  | { type: 'engine-restarted' };

/**
 * What the preload script gives the window, as `window.desktop`. After `connect`, the engine's port
 * arrives as a window message whose data is `ENGINE_PORT_MESSAGE`.
 */
export interface DesktopApi<DroppedFile> {
  connect(onCommand: (command: DesktopCommand) => void): void;
  /** Empty if the user cancels. */
  choosePaths(kind: 'files' | 'folder'): Promise<string[]>;
  chooseSavePath(sessionName: string): Promise<string | null>;
  pathOf(file: DroppedFile): string;
  /** Adds paths that opened well to the recent files. */
  rememberPaths(paths: string[]): void;
}

export const ENGINE_PORT_MESSAGE = 'engine-port';
