import { setTimeout as sleep } from 'node:timers/promises';
import type { NodeTarget } from '../../../app/api/nodes';
import type { FeedGroup } from '../feed';
import { newGuestName, RefusalError } from './handshake';
import { PAUSE_THRESHOLD_MS } from './probes/keeper';
import { SampleFeed } from './sample-feed';
import { beginVisit, type Visit } from './visit';

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 10_000;

/** What attaching will change, to tell the user beforehand. */
export function nodeChanges(): string[] {
  return [
    'Stallsight connects as a hidden node and runs a few small, high-priority processes on yours. No code is installed.',
    'Scheduler wall time is switched on, and so is microstate accounting: on a very busy node, for only a part of the time.',
    `Collections and schedules of ${PAUSE_THRESHOLD_MS} ms or more are watched. A system monitor of yours is left alone, and before OTP 28 they then cannot be seen.`,
    'Timing each collection takes about 1% of a scheduler that makes 50,000 of them a second, and more at higher rates.',
    'Lock counters are read, and never cleared or masked. Without them, lookups of an absent key are timed in ETS tables. No message, table content or argument is read.',
    'All this ends when Stallsight stops or is killed. The connection is not encrypted: use an SSH tunnel across a network that you do not trust.',
  ];
}

/** Follows a node, through its restarts, until it is detached. `signal` cancels only the attaching. */
export async function attachNode(target: NodeTarget, signal: AbortSignal): Promise<FeedGroup & { name: string }> {
  signal.throwIfAborted();
  const guestName = newGuestName();
  const leave = new AbortController();
  const cancel = (): void => leave.abort(signal.reason);
  signal.addEventListener('abort', cancel);
  const visitNode = (): Promise<Visit> => beginVisit(target, guestName, leave.signal);
  try {
    return new Attachment(await visitNode(), visitNode, leave);
  } finally {
    signal.removeEventListener('abort', cancel);
  }
}

class Attachment implements FeedGroup {
  readonly name: string;
  readonly feeds: [SampleFeed];
  readonly warnings: string[] = [];
  readonly ended: Promise<string>;

  constructor(
    first: Visit,
    private readonly visitAgain: () => Promise<Visit>,
    private readonly leave: AbortController,
  ) {
    this.name = first.connection.peer.name;
    this.feeds = [new SampleFeed(this.name)];
    this.ended = this.follow(first);
  }

  /** Hanging up is all it takes: the node undoes the rest, just as when we are killed. */
  async detach(): Promise<void> {
    this.leave.abort();
    await this.ended;
  }

  private async follow(first: Visit): Promise<string> {
    const [feed] = this.feeds;
    feed.write({ attached: first.description });
    for (let visit = first; ;) {
      await visit.sampler.run({
        write: (readings) => feed.write(readings),
        warn: (subject) => this.warn(`${this.name} failed to give its ${subject}, so some are missing.`),
      });
      const next = await this.reconnect();
      if (typeof next === 'string') return next;
      const restarted = next.connection.peer.creation !== visit.connection.peer.creation;
      feed.write({ attached: { ...next.description, after: restarted ? 'restart' : 'disconnection' } });
      visit = next;
    }
  }

  /** Gives the reason for giving up, if it does. */
  private async reconnect(): Promise<Visit | string> {
    const { signal } = this.leave;
    for (let delayMs = FIRST_RETRY_MS; !signal.aborted; delayMs = Math.min(LONGEST_RETRY_MS, delayMs * 2)) {
      this.warn(
        `The connection to ${this.name} was lost. Stallsight reconnects by itself, and shows the time between as a gap.`,
      );
      try {
        await sleep(delayMs, undefined, { signal });
        return await this.visitAgain();
      } catch (error) {
        if (error instanceof RefusalError) return `is no longer followed: ${error.message.replace(/\.$/, '')}`;
      }
    }
    return 'was detached';
  }

  private warn(sentence: string): void {
    if (!this.warnings.includes(sentence)) this.warnings.push(sentence);
  }
}
