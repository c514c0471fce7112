import { showError } from './messages';
import { useWorkbench } from './workbench';

/** Tells a user who may be away that a recording has stopped by itself, as on a full disk. */
export function alertWhenRecordingFails(): void {
  useWorkbench.subscribe(({ session }, { session: before }) => {
    if (session?.id !== before?.id || session?.runs === before?.runs) return;
    for (const run of session?.runs ?? []) {
      const earlier = before?.runs.find(({ id }) => id === run.id);
      const causes = earlier?.live && !run.live ? run.problems.filter((text) => !earlier.problems.includes(text)) : [];
      if (causes.length === 0) continue;
      showError(`${run.name} is no longer recorded. ${causes.join(' ')}`);
      void window.desktop.notify('Stallsight stopped recording', causes.join(' '));
    }
  });
}
