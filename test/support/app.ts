import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { _electron, type ElectronApplication, type Page } from '@playwright/test';

export const projectRoot = resolve(import.meta.dirname, '../..');

export interface App {
  app: ElectronApplication;
  page: Page;
  /** The library's folder. Pass it to another launch to restart the same app. */
  home: string;
}

interface Launch {
  args?: string[];
  home?: string;
  size?: [number, number];
  env?: Record<string, string>;
  /** Of a packaged app, in place of the checkout's build. */
  executablePath?: string;
}

/** Starts the built app in a real window, with a library of its own. */
export async function launchApp({ args = [], home, size, env, executablePath }: Launch = {}): Promise<App> {
  home ??= mkdtempSync(join(tmpdir(), 'stallsight-home-'));
  const app = await _electron.launch({
    executablePath,
    args: executablePath ? args : [projectRoot, ...args],
    env: { ...process.env, ...env, STALLSIGHT_HOME: home },
  });
  const page = await app.firstWindow();
  if (size)
    await app.evaluate(
      ({ BrowserWindow }, [width, height]) => BrowserWindow.getAllWindows()[0].setContentSize(width, height),
      size,
    );
  return { app, page, home };
}

/** Native dialogs are out of a test's reach, so this answers them. */
export async function answerDialogs(
  app: ElectronApplication,
  answers: { open?: string[]; save?: string },
): Promise<void> {
  await app.evaluate(({ dialog }, { open = [], save = '' }) => {
    dialog.showOpenDialog = () => Promise.resolve({ canceled: open.length === 0, filePaths: open });
    dialog.showSaveDialog = () => Promise.resolve({ canceled: save === '', filePath: save });
  }, answers);
}
