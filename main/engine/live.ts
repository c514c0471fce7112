import type { Machine } from '../../app/api';
import type { FeedGroup } from '../sources/feed';

// The ways to go live. Each loads its code when it is first used, which keeps start-up short.

export interface LiveSource {
  /** For the progress line. */
  label: string;
  connect(signal: AbortSignal): Promise<FeedGroup & { name?: string }>;
}

export function liveLogs(paths: readonly string[], name: string): LiveSource {
  return { label: name, connect: async () => (await import('../sources/live-paths')).tailsOf(paths) };
}

export function liveJvm(pid: number): LiveSource {
  return {
    label: `JVM ${pid}`,
    connect: async (signal) => (await import('../sources/jvm/attach')).attachJvm(pid, signal),
  };
}

export async function describeMachine(): Promise<Machine> {
  const [{ listJvms }, { attachChanges }] = await Promise.all([
    import('../sources/jvm/discovery'),
    import('../sources/jvm/changes'),
  ]);
  const jvms = (await listJvms()).map((jvm) => ({ ...jvm, changes: attachChanges(jvm) }));
  return { jvms, nodes: [], nodeChanges: [], hasHomeCookie: false };
}
