import { createStore } from 'zustand/vanilla';
import type { Range } from '../../app/model/time';

interface Pointer {
  /** Where the crosshair is, on the run's axis. */
  time: number | null;
  /** A selection that is still being dragged. */
  draft: Range | null;
}

/** Changes with every mouse move, so React never subscribes to it. */
export const pointer = createStore<Pointer>(() => ({ time: null, draft: null }));
