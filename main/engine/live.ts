import { resolve, sep } from 'node:path';
import type { LiveCommand, Requests } from '../../app/api';
import { InputError } from '../../app/errors';
import { commandName } from '../../app/live/commands';
import type { CommandOptions } from '../sources/command/command-feed';
import type { FeedGroup } from '../sources/feed';
import type { Target } from './follow-origins';

// The ways to go live. Each loads its code when it is first used, which keeps start-up short.

export interface LiveSource {
  /** For the progress line. */
  label: string;
  /** Set for what can be resumed. */
  target?: Target;
  connect(signal: AbortSignal): Promise<FeedGroup & { name?: string }>;
}

export function liveLogs(paths: readonly string[], name: string, earlierKeys?: readonly string[]): LiveSource {
  return {
    label: name,
    // A closing slash tells a folder that does not exist yet from a file.
    target: { paths: paths.map((path) => resolve(path) + (/.[\\/]$/.test(path) ? sep : '')) },
    connect: async () => (await import('../sources/live-paths')).tailsOf(paths, earlierKeys),
  };
}

export function liveCommand(command: LiveCommand, options: CommandOptions): LiveSource {
  return {
    label: commandName(command),
    target: { command, folder: options.folder },
    async connect() {
      const { CommandFeed } = await import('../sources/command/command-feed');
      return { feeds: [new CommandFeed(command, options)] };
    },
  };
}

export function liveInput(): LiveSource {
  const label = 'standard input';
  return { label, connect: async () => (await import('../sources/stream-feed')).streamFeeds(label, process.stdin) };
}

/** `keys` are those of the feeds that the run already holds. */
export function resumed(target: Target, keys: readonly string[]): LiveSource {
  if ('paths' in target) return liveLogs(target.paths, '', keys);
  return liveCommand(target.command, { folder: target.folder, givesUpOn: 'none' });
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
