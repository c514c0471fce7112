import type { ReactNode } from 'react';
import type { Framing } from '../ViewFrame';

/** What the view would show without the panel, for a panel to keep or replace. */
export interface Surroundings extends Omit<Framing, 'shape'> {
  /** The view's chart switch. */
  controls: ReactNode;
  blindSpots: ReactNode;
}

export interface PanelKind<Answer> {
  label: string;
  show(answer: Answer, around: Surroundings): Pick<Framing, 'shape'> & Partial<Framing> & { body: ReactNode };
}
