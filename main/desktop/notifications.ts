import { Notification, type BrowserWindow } from 'electron';
import { raise } from './window';

/** A notification that is collected as garbage no longer reports its click. */
const showing = new Set<Notification>();

/** Resolves to true when the user clicks it. */
export function notify(window: BrowserWindow, title: string, text: string): Promise<boolean> {
  // Linux desktops read the body as markup, and it may quote a log.
  const body = process.platform === 'linux' ? text.replaceAll('<', '‹').replaceAll('>', '›') : text;
  const notification = new Notification({ title, body });
  showing.add(notification);
  return new Promise<boolean>((resolve) => {
    notification.on('click', () => {
      raise(window);
      resolve(true);
    });
    notification.on('close', () => resolve(false));
    notification.on('failed', () => resolve(false));
    notification.show();
  }).finally(() => showing.delete(notification));
}
