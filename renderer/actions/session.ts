import type { Destination, LiveCommand, Requests } from '../../app/api';
import { engine } from '../engine/connection';
import { attempt, dismissError } from '../state/messages';
import { expectRecordingToStop } from '../state/recording-alerts';
import { flushView } from '../state/view-storage';
import { shownRun, useWorkbench } from '../state/workbench';
import { backToLive } from './navigation';

/** For whatever may replace the session, whose view must be stored first. */
async function afterStoringView(change: () => Promise<void>): Promise<void> {
  dismissError();
  await flushView();
  await change();
}

function changeSession(change: () => Promise<void>): void {
  void attempt(() => afterStoringView(change));
}

export function openPaths(paths: string[], into: Destination, follow = false): void {
  if (paths.length === 0) return;
  const joinsLiveRun =
    typeof into === 'object' && useWorkbench.getState().session?.runs.some((run) => run.id === into.run && run.live);
  changeSession(async () => {
    await engine().open({ paths, into, follow: follow || joinsLiveRun === true });
    await window.desktop.rememberPaths(paths);
  });
}

export function chooseAndOpen(into: Destination, options: { follow?: boolean; folder?: boolean } = {}): void {
  void attempt(async () => {
    openPaths(await window.desktop.choosePaths(options.folder ? 'folder' : 'files'), into, options.follow);
  });
}

export function thisRun(): Destination {
  const run = shownRun();
  return run ? { run: run.id } : 'new-session';
}

export function anotherRun(): Destination {
  return useWorkbench.getState().session ? 'new-run' : 'new-session';
}

export function openText(text: string, into: Destination): void {
  if (text.trim()) changeSession(() => engine().paste({ text, into }));
}

export function openExample(id: string): void {
  changeSession(() => engine().openExample({ id }));
}

export function attachJvm(pid: number): Promise<void> {
  return attempt(() => afterStoringView(() => engine().attachJvm({ pid, into: anotherRun() })));
}

/** Rejects, so that the dialog can show why. */
export function attachNode(target: Omit<Requests['attachNode'], 'into'>): Promise<void> {
  return afterStoringView(() => engine().attachNode({ ...target, into: anotherRun() }));
}

export function closeSession(): void {
  changeSession(() => engine().closeSession());
}

export function followRun(run: string): void {
  void attempt(async () => {
    await engine().follow({ run });
    backToLive();
  });
}

/** Rejects, so that the dialog can show why. */
export function followSource(source: LiveCommand | { kind: 'path'; path: string }, into: Destination): Promise<void> {
  return afterStoringView(() =>
    source.kind === 'path'
      ? engine().open({ paths: [source.path], into, follow: true })
      : engine().followCommand({ command: source, into }),
  );
}

export function resumeRun(run: string): void {
  dismissError();
  void attempt(async () => {
    await engine().resume({ run });
    backToLive();
  });
}

export function stopFollowing(): void {
  const run = shownRun();
  if (!run) return;
  expectRecordingToStop(run.id);
  void attempt(() => engine().stopFollowing({ run: run.id }));
}

export function cancelTask(): void {
  void attempt(() => engine().cancel());
}
