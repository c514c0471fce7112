import type { Library } from '../sessions/library';
import { logsToFollow } from '../sources/live-paths';
import { followedName } from '../sources/tail';
import { Follower } from './follower';
import type { OpenRun } from './open-run';
import type { OpenSession } from './open-session';
import type { Work } from './work';

/** Follows logs into a run, which keeps its session. If catching up fails or is cancelled, nothing remains. */
export async function followLogs(
  session: OpenSession,
  run: OpenRun,
  paths: readonly string[],
  library: Library,
  work: Work,
): Promise<void> {
  const logs = await logsToFollow(paths);
  const folder = session.folder ?? library.sessionFolder(session.id);
  const sources = logs.map((path) => run.addSource(followedName(path), []));
  const followers = logs.map((path, index) => new Follower(path, sources[index], folder));

  await run.admit(sources, async () => {
    try {
      for (const follower of followers) work.expect(await follower.tail.backlogBytes());
      for (const follower of followers) await follower.catchUp(work);
    } catch (error) {
      await Promise.all(followers.map((follower) => follower.stop()));
      await Promise.allSettled(
        session.folder ? sources.map(({ source }) => folder.discardSource(source.id)) : [folder.discard()],
      );
      throw error;
    }
  });

  run.followers.push(...followers);
  session.keepIn(folder);
  await session.changed();
  for (const follower of followers) follower.start();
}
