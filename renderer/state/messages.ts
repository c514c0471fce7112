import { create } from 'zustand';
import { messageOf } from '../../app/errors';

const TOAST_MS = 8000;

/** An error stays until it is dismissed; a toast goes by itself. */
export const useMessages = create<{ error: string | null; toast: string | null }>(() => ({ error: null, toast: null }));

let toastTimer: number | undefined;

export function showError(error: unknown): void {
  useMessages.setState({ error: messageOf(error) });
}

export function dismissError(): void {
  useMessages.setState({ error: null });
}

export function showToast(toast: string): void {
  clearTimeout(toastTimer);
  useMessages.setState({ toast });
  toastTimer = window.setTimeout(() => useMessages.setState({ toast: null }), TOAST_MS);
}

/** Runs what the user asked for, and shows why if it fails. */
export async function attempt(action: () => Promise<unknown>): Promise<void> {
  try {
    await action();
  } catch (error) {
    showError(error);
  }
}
