import { InputError, messageOf } from '../../../app/errors';
import { majorVersion } from '../../../app/model/dataset';
import type { Feed, FeedGroup } from '../feed';
import { Tail } from '../tail';
import { nameOf } from './describe';
import { DumpFeed } from './dump-feed';
import { openOwnedFile } from './guarded-files';
import { OBSTACLES } from './jvm-process';
import { addLog, removeLog } from './log-output';
import { FIRST_RELEASE_THAT_FLUSHES, repositoryOf, startRecording, stopRecording } from './recording';
import type { RecordingFeed } from './recording-feed';
import { RepositoryFeed } from './repository-feed';
import type { Target } from './target';
import { FILES, type WorkFolder } from './work-folder';

/** What we have added to one JVM, and the way back. */
export class Attachment implements FeedGroup {
  readonly name: string;
  readonly feeds: Feed[] = [];
  readonly warnings: string[] = [];
  readonly ended: Promise<string>;
  /** A step is noted before its change is tried, because a command that seems to fail may still take effect. */
  private readonly undoSteps: (() => Promise<void>)[] = [];
  private readonly watching = new AbortController();
  private detached: Promise<void> | null = null;
  private cleaned: Promise<void> | null = null;

  constructor(
    private readonly target: Target,
    private readonly folder: WorkFolder,
  ) {
    this.name = `${nameOf(target.jvm)} (pid ${target.jvm.pid})`;
    this.ended = new Promise((resolve) => {
      void target.exitsBefore(this.watching.signal).then((exited) => exited && resolve(OBSTACLES.exited));
    });
  }

  async addLog(): Promise<void> {
    const path = this.folder.jvmPath(FILES.log);
    this.undoSteps.push(() => removeLog(this.target, path));
    await addLog(this.target, path);
    this.feeds.push(
      new Tail(this.folder.ourPath(FILES.log), { openFile: (file) => openOwnedFile(file, this.target.jvm.owner?.uid) }),
    );
  }

  async addRecording(version: string | null): Promise<void> {
    const { target, folder } = this;
    const flushes = majorVersion(version) >= FIRST_RELEASE_THAT_FLUSHES;
    const since = new Date();
    this.undoSteps.push(() => stopRecording(target, folder.label));
    await startRecording(target, folder, !flushes);
    const feed: RecordingFeed = flushes
      ? await RepositoryFeed.open(target.jvm, await repositoryOf(target), since)
      : new DumpFeed(target, folder);
    this.undoSteps.push(() => feed.prepareForStop());
    this.feeds.push(feed);
  }

  detach(): Promise<void> {
    return (this.detached ??= this.undo());
  }

  cleanUp(): Promise<void> {
    return (this.cleaned ??= this.folder.remove().finally(() => this.target.release()));
  }

  /** Tries every step, whichever fails. */
  private async undo(): Promise<void> {
    this.watching.abort();
    const failures: unknown[] = [];
    for (const step of this.undoSteps.toReversed()) await step().catch((error: unknown) => failures.push(error));
    if (failures.length === 0 || (await this.target.hasExited())) return;
    const cause = messageOf(failures[0]).replace(/\.$/, '');
    throw new InputError(
      `${cause},`,
      'so our log or recording may still run in it. Attaching from a newly started Stallsight removes them',
    );
  }
}
