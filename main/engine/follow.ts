import type { Library } from '../sessions/library';
import { Follower } from './follower';
import type { LiveSource } from './live';
import type { OpenRun } from './open-run';
import type { OpenSession } from './open-session';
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
  const sources = group.feeds.map((feed) => run.addSource(feed.name, []));
  const follower = new Follower(group, sources, folder, (cause) => run.warn(`${run.name} ${cause}.`));

  await run.admit(sources, async () => {
    try {
      await follower.catchUp(work);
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
  await session.changed();
  follower.start();
}
