import { create } from 'zustand';

export type OpenDialog = { name: 'keys' } | { name: 'note'; run: string; time: number | null };

export const useDialog = create<{ open: OpenDialog | null }>(() => ({ open: null }));

export function showKeys(): void {
  useDialog.setState({ open: { name: 'keys' } });
}

export function closeDialog(): void {
  useDialog.setState({ open: null });
}
