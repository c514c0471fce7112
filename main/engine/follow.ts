import type { Library } from '../sessions/library';
import type { FeedGroup } from '../sources/feed';
import { Follower } from './follower';
import type { OpenRun } from './open-run';
import type { OpenSession } from './open-session';
import type { Work } from './work';

/** Follows feeds into a run, which keeps its session. If catching up fails or is cancelled, nothing remains. */
export async function follow(
  session: OpenSession,
  run: OpenRun,
  group: FeedGroup,
  library: Library,
  work: Work,
): Promise<void> {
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
