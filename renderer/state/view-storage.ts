import { engine } from '../engine/connection';
import { attempt } from './messages';
import { useWorkbench } from './workbench';

const STORE_AFTER_MS = 400;

let timer: number | null = null;

/** Hands the view to the engine now, if it has changed. */
export async function flushView(): Promise<void> {
  if (timer === null) return;
  clearTimeout(timer);
  timer = null;
  const { session } = useWorkbench.getState();
  if (session) await engine().setView({ session: session.id, view: session.view });
}

export function keepViewStored(): void {
  const flush = (): void => void attempt(flushView);
  useWorkbench.subscribe(({ session }, before) => {
    if (session?.id !== before.session?.id || session?.view === before.session?.view) return;
    // Later changes do not put it off, or a live view would never be stored.
    timer ??= window.setTimeout(flush, STORE_AFTER_MS);
  });
  window.addEventListener('pagehide', flush);
}
