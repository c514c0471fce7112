import { create } from 'zustand';

export interface LogPlace {
  source: string;
  line: number;
}

interface LogState {
  /** Where the user sent the raw log. Null leaves it at the event on show. */
  place: LogPlace | null;
  listsUnread: boolean;
}

export const useLog = create<LogState>(() => ({ place: null, listsUnread: false }));

export const LOG_SEARCH_ID = 'log-search';

export function showLine(source: string, line: number): void {
  useLog.setState({ place: { source, line }, listsUnread: false });
}

export function listUnread(source: string): void {
  useLog.setState({ place: { source, line: 1 }, listsUnread: true });
}

export function returnLogToEvent(): void {
  useLog.setState({ place: null, listsUnread: false });
}

export function focusLogSearch(): void {
  const input = document.getElementById(LOG_SEARCH_ID) as HTMLInputElement | null;
  input?.focus();
  input?.select();
}
