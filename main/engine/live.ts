import type { Requests } from '../../app/api';
import { InputError } from '../../app/errors';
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

export type NodeRequest = Omit<Requests['attachNode'], 'into'>;

export function liveNode({ node, address: hostAndPort, cookie }: NodeRequest): LiveSource {
  return {
    label: node,
    async connect(signal) {
      const [{ attachNode }, { homeCookieFor, readCookieFile }, { parseAddress }] = await Promise.all([
        import('../sources/beam/attach'),
        import('../sources/beam/cookies'),
        import('../sources/beam/node-name'),
      ]);
      const target = { node, address: hostAndPort === null ? undefined : parseAddress(hostAndPort) };
      if (cookie !== 'home' && 'text' in cookie) return attachNode({ ...target, cookie: cookie.text }, signal);
      const file = cookie === 'home' ? homeCookieFor(target) : cookie.file;
      if (!file)
        throw new InputError(
          node,
          'needs its cookie: ~/.erlang.cookie serves only where it exists, for nodes on this machine',
        );
      return attachNode({ ...target, cookie: await readCookieFile(file) }, signal);
    },
  };
}
