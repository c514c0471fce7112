import { create } from 'zustand';
import type { Note } from '../../app/session/manifest';

export interface NodeOffer {
  /** Null where the user types the name. */
  node: string | null;
  changes: string[];
  hasHomeCookie: boolean;
}

type PlainDialog = 'palette' | 'keys' | 'library' | 'follow' | 'attach';

export type OpenDialog =
  | { name: PlainDialog }
  | { name: 'note'; run: string; time: number | null }
  | { name: 'edit-note'; note: Note }
  | ({ name: 'node' } & NodeOffer);

export const useDialog = create<{ open: OpenDialog | null }>(() => ({ open: null }));

export function showDialog(name: PlainDialog): void {
  useDialog.setState({ open: { name } });
}

export function closeDialog(): void {
  useDialog.setState({ open: null });
}
