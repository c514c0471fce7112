import { InputError } from '../../app/errors';
import type { Library, SessionFolder } from '../sessions/library';
import type { Feed } from '../sources/feed';
import { explain } from '../sources/system-errors';
import { Origins, type Origin } from './follow-origins';
import { Recording } from './follow-recording';
import { Follower, type FollowerHost } from './follower';
import { resumed, type LiveSource } from './live';
import type { OpenRun } from './open-run';
import type { OpenSession } from './open-session';
import { OpenSource } from './open-source';
import type { Work } from './work';

/** Follows feeds into a run, which keeps its session. If catching up fails or is cancelled, nothing remains. */
export async function follow(
  session: OpenSession,
  run: OpenRun,
  live: LiveSource,
  library: Library,
  work: Work,
): Promise<void> {
  const group = await live.connect(work.signal);
  // Until now a VM was known only by the number or the name that the user gave.
  if (group.name && run.name === live.label) run.name = group.name;
  if (group.name && session.name === live.label) session.name = group.name;

  const folder = session.folder ?? library.sessionFolder(session.id);
  const host = new Host(session, run, folder, live.target ? { target: live.target, sources: [] } : null);
  const recordings = group.feeds.map((feed) => host.newRecording(feed));
  const sources = recordings.map(({ open }) => open);
  const follower = new Follower(group, recordings, host);

  await run.admit(sources, async () => {
    try {
      await host.begin();
      for (const recording of recordings) await recording.create();
      await follower.catchUp(work);
      await host.keepOrigin();
    } catch (error) {
      await follower.stop();
      await Promise.allSettled(
        session.folder ? sources.map(({ source }) => folder.discardSource(source.id)) : [folder.discard()],
      );
      throw error;
    }
  });

  run.followers.push(follower);
  session.keepIn(folder);
  follower.start();
  await session.changed();
}

/** Goes on with all that a run once followed. What is caught up with stays, even if the rest fails or is cancelled. */
export async function resume(session: OpenSession, run: OpenRun, work: Work): Promise<void> {
  const { folder } = session;
  const origins = run.resumableOrigins;
  if (!folder || origins.length === 0) throw new InputError(run.name, 'has no log or command to resume');
  for (const origin of origins) {
    const earlier = origin.sources.filter(({ id }) => run.sources.some(({ source }) => source.id === id));
    origin.sources = earlier;
    const keys = earlier.map(({ key }) => key);
    const group = await resumed(origin.target, keys).connect(work.signal);
    const host = new Host(session, run, folder, origin);
    const recordings: Recording[] = [];
    const follower = new Follower(group, recordings, host);
    try {
      await host.begin();
      for (const feed of group.feeds) recordings.push((await host.recall(feed, work)) ?? (await host.add(feed)));
      await follower.catchUp(work);
    } catch (error) {
      await follower.stop();
      throw error;
    }
    run.replaceFollower(follower);
    follower.start();
    await session.changed();
  }
}

/** Gives one group's feeds their places in the run and in the library. */
class Host implements FollowerHost {
  private readonly origins: Origins;
  private endMark: (() => Promise<void>) | null = null;

  constructor(
    private readonly session: OpenSession,
    private readonly run: OpenRun,
    private readonly folder: SessionFolder,
    readonly origin: Origin | null,
  ) {
    this.origins = Origins.of(run, folder);
  }

  begin(): Promise<void> {
    return this.write(async () => {
      // From here on, a crash leaves a session that the library lists.
      if (!this.session.folder) await this.folder.writeManifest(this.session.manifest());
      this.endMark = await this.folder.markRecording();
    });
  }

  async keepOrigin(): Promise<void> {
    const { origin, origins } = this;
    if (!origin) return;
    if (!origins.all.includes(origin)) origins.all.push(origin);
    await this.write(() => origins.save());
  }

  newRecording(feed: Feed): Recording {
    const open = this.run.addSource(feed.name, []);
    const entry = { id: open.source.id, key: feed.resumption?.key ?? '', joins: [] };
    this.origin?.sources.push(entry);
    return this.recordingOf(feed, open, entry);
  }

  async add(feed: Feed): Promise<Recording> {
    const recording = this.newRecording(feed);
    await recording.create();
    await this.keepOrigin();
    await this.session.changed();
    return recording;
  }

  /** Null for a feed that is new. A reader that has ended cannot go on, so its source is read again. */
  async recall(feed: Feed, work: Work): Promise<Recording | null> {
    const { run, session } = this;
    const entry = this.origin?.sources.find(({ key }) => key === feed.resumption?.key);
    if (!entry || !feed.resumption) return null;
    const { source, files, bytesRead } = run.sourceById(entry.id);
    const open = new OpenSource(run.run, source.id, source.name, files, session.onChange);
    const recording = this.recordingOf(feed, open, entry);
    work.expect(bytesRead);
    await recording.recall(feed.resumption.memory, work);
    run.replaceSource(open);
    return recording;
  }

  report(cause: string): void {
    this.run.warn(`${this.run.name} ${cause}.`);
  }

  statusChanged(): void {
    this.session.onChange();
  }

  async finished(): Promise<void> {
    await this.endMark?.();
  }

  private recordingOf(feed: Feed, open: OpenSource, { joins }: Origin['sources'][number]): Recording {
    return new Recording(feed, open, this.folder, this.origin && { offsets: joins, save: () => this.origins.save() });
  }

  private async write(step: () => Promise<void>): Promise<void> {
    try {
      await step();
    } catch (error) {
      throw explain(error, `The recording in ${this.folder.path}`, 'written');
    }
  }
}
