import { expect } from 'vitest';
import type { LiveCommand } from '../../app/api';
import { startEngine } from './engine';

export const PATIENTLY = { timeout: 20_000, interval: 25 };

/** A made-up pause as JDK 8 logs it, with no id to tell that another is missing. */
export const oldPause = (second: number) =>
  `${second}.000: [GC (Allocation Failure)  9000K->1000K(96000K), 0.0015000 secs]\n`;

/** The engine, with what tests of live runs do to its first run. */
export function watching(home?: string) {
  const started = startEngine(home);
  const { engine, run, figures } = started;
  return {
    ...started,
    follow: (...paths: string[]) => engine.open({ paths, follow: true, into: 'new-session' }),
    command: (command: LiveCommand) => engine.followCommand({ command, into: 'new-session' }),
    stop: async () => engine.stopFollowing({ run: (await run()).id }),
    pauses: (count: number) => expect.poll(async () => (await figures()).pauses.count, PATIENTLY).toBe(count),
    gaps: async () => (await run()).axis!.gaps,
    async reopen() {
      await engine.closeSession();
      const [{ path }] = await engine.library();
      await started.open(path);
      return path;
    },
    resume: async () => engine.resume({ run: (await run()).id }),
  };
}
