import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FeedStatus } from '../../app/api';
import { messageOf } from '../../app/errors';
import { entryOf } from '../../app/maps';
import { FOLLOWING, WAITING, type Feed, type FeedGroup } from '../sources/feed';
import type { Origin } from './follow-origins';
import type { Recording } from './follow-recording';
import type { Work } from './work';

/** A quiet log is polled less often, which keeps following it nearly free. */
const POLL_MS = { busy: 40, quiet: 150 };
const QUIET_POLLS_PER_DISCOVERY = 3;
const QUIET_AFTER_MS = 3000;
/** A folder can hold the logs of hundreds of ended VMs. All but the latest few share the cost of that many. */
const WATCHED_CLOSELY = 4;
const DORMANT_AFTER_MS = 10 * 60_000;

/** What a follower needs of its run and its session. */
export interface FollowerHost {
  /** Null for what cannot be resumed. */
  readonly origin: Origin | null;
  /** Gives a feed that has appeared a source of its own. */
  add(feed: Feed): Promise<Recording>;
  report(cause: string): void;
  statusChanged(): void;
  /** Called once, when nothing more will be recorded. */
  finished(): Promise<void>;
}

/** Follows a group of feeds, each into its source, until it is stopped or none is left. */
export class Follower {
  active = true;
  /** Whether a feed or the recording broke, as against the evidence coming to an end. */
  failed = false;
  private readonly stopping = new AbortController();
  private readonly broken = new Set<Recording>();
  private readonly loops: Promise<void>[] = [];
  private readonly reported = new Set<string>();
  private readonly rests = new Map<number, Promise<boolean>>();
  private done: Promise<void> | null = null;

  constructor(
    private readonly group: FeedGroup,
    private readonly recordings: Recording[],
    private readonly host: FollowerHost,
  ) {
    setMaxListeners(0, this.stopping.signal);
  }

  get origin(): Origin | null {
    return this.host.origin;
  }

  get grewAt(): number {
    return this.recordings.reduce((latest, { grewAt }) => Math.max(latest, grewAt), 0);
  }

  get warnings(): readonly string[] {
    return [...(this.group.warnings ?? []), ...this.recordings.flatMap(({ feed }) => [...(feed.warnings ?? [])])];
  }

  /** As they last stood, also after the end. */
  get statuses(): FeedStatus[] {
    // The logs of a folder or a pattern come and go, so one that has gone is not waited for.
    const isAwaited = ({ feed, open }: Recording): boolean =>
      feed.status?.state !== 'waiting' || open.bytesRead === 0 || this.recordings.length === 1;
    return [
      ...this.recordings
        .filter((recording) => !this.broken.has(recording) && isAwaited(recording))
        .map(({ feed }) => ({ name: feed.name, ...(feed.status ?? FOLLOWING), restarts: feed.restarts ?? 0 })),
      ...(this.group.awaited ?? []).map((name) => ({ name, ...WAITING, restarts: 0 })),
    ];
  }

  /** Reads what the feeds already hold. */
  async catchUp(work: Work): Promise<void> {
    for (const { feed, open } of this.recordings)
      work.expect(Math.max(0, ((await feed.backlogBytes?.()) ?? 0) - open.bytesRead));
    for (const recording of this.recordings) await recording.poll(work.signal, (bytes) => work.advance(bytes));
  }

  start(): void {
    // What was there before is not growth.
    for (const recording of this.recordings) recording.grewAt = 0;
    void this.group.ended?.then((reason) => {
      if (reason && !this.stopping.signal.aborted) this.host.report(reason);
      this.stopping.abort();
    });
    this.loops.push(...this.recordings.map((recording) => this.follow(recording)), this.keepDiscovering());
    this.done = (async () => {
      // Loops that are added meanwhile are awaited too.
      for (const loop of this.loops) await loop;
      await this.attempt(async () => this.group.detach?.());
      // A file may have only just appeared, and a last poll can come upon another.
      for (let more = [...this.recordings]; ;) {
        for (const recording of more) if (!this.broken.has(recording)) await this.pollLast(recording);
        if ((more = await this.discover()).length === 0) break;
      }
      await this.finish();
    })();
  }

  /** Reads what is left, undoes what following changed, and closes the recordings. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await (this.done ??= this.attempt(async () => this.group.detach?.()).then(() => this.finish()));
  }

  private async follow(recording: Recording): Promise<void> {
    while (await this.awaitTurn(recording)) {
      const { status } = recording.feed;
      const isSound = await this.attempt(() => recording.poll());
      if (recording.feed.status !== status) this.host.statusChanged();
      if (isSound) continue;
      this.broken.add(recording);
      // Without a library nothing can be kept, so a watched VM is put back.
      if (recording.isBroken) this.stopping.abort();
      return;
    }
  }

  private async keepDiscovering(): Promise<void> {
    for (let turn = 1; this.group.discover && this.mayGoOn && (await this.rest(POLL_MS.quiet)); turn++) {
      if (turn % QUIET_POLLS_PER_DISCOVERY !== 0) continue;
      for (const recording of await this.discover()) this.loops.push(this.follow(recording));
    }
  }

  private get mayGoOn(): boolean {
    return this.group.isOpenEnded === true || this.broken.size < this.recordings.length;
  }

  /** Gives the feeds that have appeared their recordings. */
  private async discover(): Promise<Recording[]> {
    const { group, recordings } = this;
    const [before, known] = [[group.awaited, group.warnings].join(), recordings.length];
    const isSound = await this.attempt(async () => {
      for (const feed of (await group.discover?.()) ?? []) recordings.push(await this.host.add(feed));
    });
    if (!isSound) this.stopping.abort();
    if ([group.awaited, group.warnings].join() !== before) this.host.statusChanged();
    return recordings.slice(known);
  }

  /** False once it is time to stop. */
  private awaitTurn(recording: Recording): Promise<boolean> {
    const news = recording.feed.awaitNews?.(this.stopping.signal);
    return (
      news?.then(
        () => true,
        () => false,
      ) ?? this.rest(this.intervalOf(recording))
    );
  }

  private intervalOf(recording: Recording): number {
    const quietMs = Date.now() - recording.grewAt;
    if (quietMs < QUIET_AFTER_MS) return POLL_MS.busy;
    const isDormant = quietMs > DORMANT_AFTER_MS && !this.recordings.slice(-WATCHED_CLOSELY).includes(recording);
    return POLL_MS.quiet * (isDormant ? this.recordings.length / WATCHED_CLOSELY : 1);
  }

  /** False once it is time to stop. Waking costs more than a poll does, so rests of one length end together. */
  private rest(ms: number): Promise<boolean> {
    return entryOf(this.rests, ms, () =>
      sleep(ms, true, { signal: this.stopping.signal })
        .catch(() => false)
        .finally(() => this.rests.delete(ms)),
    );
  }

  private async pollLast(recording: Recording): Promise<void> {
    await this.attempt(async () => {
      await recording.feed.finish?.();
      await recording.poll();
    });
  }

  private async finish(): Promise<void> {
    for (const recording of this.recordings) await this.attempt(() => recording.close());
    await this.attempt(async () => this.group.cleanUp?.());
    await this.attempt(() => this.host.finished());
    this.active = false;
    for (const { open } of this.recordings) open.end();
    this.host.statusChanged();
  }

  private async attempt(step: () => Promise<void>): Promise<boolean> {
    try {
      await step();
      return true;
    } catch (error) {
      this.failed = true;
      const cause = `is no longer followed in full: ${messageOf(error).replace(/\.$/, '')}`;
      if (!this.reported.has(cause)) this.host.report(cause);
      this.reported.add(cause);
      return false;
    }
  }
}
