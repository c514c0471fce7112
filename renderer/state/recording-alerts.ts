import { showError } from './messages';
import { useWorkbench } from './workbench';

/** The runs that should be live, each with the problems that it had from the start. */
const watched = new Map<string, string[]>();

export function expectRecordingToStop(run: string): void {
  watched.delete(run);
}

/** Tells a user who may be away that a recording has stopped by itself, as on a full disk. */
export function alertWhenRecordingStops(): void {
  useWorkbench.subscribe(({ session }, { session: before }) => {
    if (session?.runs === before?.runs) return;
    if (session?.id !== before?.id) watched.clear();
    for (const { id, name, live, problems } of session?.runs ?? []) {
      if (live && !before?.runs.some((run) => run.id === id && run.live)) watched.set(id, problems);
      const earlier = watched.get(id);
      if (live || !earlier) continue;
      watched.delete(id);
      const cause = problems.filter((problem) => !earlier.includes(problem)).join(' ');
      if (!cause) continue;
      showError(`Recording has stopped. ${cause}`);
      void window.desktop.notify(`Stopped recording ${name}`, cause);
    }
  });
}
