import { isAbsolute, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, type WebContents } from 'electron';

/** Call before the app is ready. It also stops what is no request, such as a link's early connection. */
export function resolveNoHosts(): void {
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
}

/** The page loads its own files and nothing else, goes nowhere, and needs no permission but to copy a command. */
export function lockDown(contents: WebContents, pageFolder: string): void {
  const { session } = contents;
  session.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !isInside(url, pageFolder) }));
  session.setPermissionCheckHandler((_contents, permission) => permission === 'clipboard-sanitized-write');
  session.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(permission === 'clipboard-sanitized-write'),
  );
  session.on('will-download', (event) => event.preventDefault());
  contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
  contents.on('will-navigate', (event) => event.preventDefault());
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
}

function isInside(url: string, folder: string): boolean {
  try {
    const path = relative(folder, fileURLToPath(url));
    return !path.startsWith('..') && !isAbsolute(path);
  } catch {
    // It names no file of this machine.
    return false;
  }
}
