import type { Destination } from '../../app/api';
import { isTyping } from './keys';
import { anotherRun, openPaths, openText } from './session';

export function pathsIn(transfer: DataTransfer): string[] {
  return Array.from(transfer.files, (file) => window.desktop.pathOf(file)).filter(Boolean);
}

/** Opens what was dropped or pasted: files, or else text. */
export function openTransfer(transfer: DataTransfer, into: Destination): void {
  const paths = pathsIn(transfer);
  if (paths.length > 0) openPaths(paths, into);
  else openText(transfer.getData('text/plain'), into);
}

export function listenForPaste(): void {
  document.addEventListener('paste', (event) => {
    if (event.clipboardData && !isTyping(event)) openTransfer(event.clipboardData, anotherRun());
  });
}
