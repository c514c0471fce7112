import { create } from 'zustand';

export interface NodeOffer {
  /** Null where the user types the name. */
  node: string | null;
  changes: string[];
  hasHomeCookie: boolean;
}

export type OpenDialog =
  { name: 'keys' | 'attach' } | { name: 'note'; run: string; time: number | null } | ({ name: 'node' } & NodeOffer);

export const useDialog = create<{ open: OpenDialog | null }>(() => ({ open: null }));

export function showKeys(): void {
  useDialog.setState({ open: { name: 'keys' } });
}

export function showMachine(): void {
  useDialog.setState({ open: { name: 'attach' } });
}

export function closeDialog(): void {
  useDialog.setState({ open: null });
}
