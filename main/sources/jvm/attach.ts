import { InputError } from '../../../app/errors';
import type { FeedGroup } from '../feed';
import { Attachment } from './attachment';
import { versionOf } from './describe';
import { FactsFeed } from './facts-feed';
import { newLabel } from './labels';
import { removeLeftovers } from './leftovers';
import { listLogFiles } from './log-output';
import { listRecordings } from './recording';
import { recordingSettings } from './settings';
import { refusal, Target } from './target';
import { WorkFolder } from './work-folder';

export interface AttachedJvm extends Required<Omit<FeedGroup, 'awaited' | 'isOpenEnded' | 'discover'>> {
  readonly name: string;
}

/**
 * Adds a log and a recording of our own to a running JVM. If it rejects, the JVM is as it was. Aborting waits for
 * the command in flight, so that its effect can be undone.
 */
export async function attachJvm(pid: number, signal: AbortSignal): Promise<AttachedJvm> {
  signal.throwIfAborted();
  const target = await Target.find(pid);
  try {
    return await attachTo(target, signal);
  } catch (error) {
    await target.release();
    throw !signal.aborted && (await target.hasExited()) ? refusal(pid, 'exited') : error;
  }
}

async function attachTo(target: Target, signal: AbortSignal): Promise<Attachment> {
  const step = async <Result>(action: () => Promise<Result>): Promise<Result> => {
    signal.throwIfAborted();
    return action();
  };
  const logFiles = await step(() => listLogFiles(target));
  const recordings = await step(() => listRecordings(target));
  if (!logFiles && !recordings)
    throw new InputError(
      target.subject,
      'has neither a flight recorder nor VM.log. Restart it with -Xloggc:gc.log -XX:+PrintGCDetails, and follow that file',
    );
  const version = await step(() => versionIn(target));
  const facts = await step(() => FactsFeed.of(target, version));
  await step(() => removeLeftovers(target, logFiles ?? [], recordings ?? []));

  const label = await newLabel(target.jvm.pid);
  const folder = await WorkFolder.create(target.jvm, label, recordingSettings(logFiles !== null));
  const attachment = new Attachment(target, folder);
  try {
    if (logFiles) await step(() => attachment.addLog());
    if (recordings) await step(() => attachment.addRecording(version));
    else
      attachment.warnings.push(
        `${target.subject} has no flight recorder, or it is switched off, so lock waits cannot be seen. Its GC log is followed alone.`,
      );
    attachment.feeds.push(facts);
    signal.throwIfAborted();
    return attachment;
  } catch (error) {
    await abandon(attachment);
    throw error;
  }
}

/** As `java -version` has it. JDK 8 calls itself "8.0_472" in its answer. */
async function versionIn(target: Target): Promise<string | null> {
  const answered = async (): Promise<string | undefined> =>
    /^JDK (\S+)/m.exec(await target.ask('VM.version'))?.[1].replace(/^8\./, '1.8.');
  return (await versionOf(target.jvm)) ?? (await answered()) ?? null;
}

/** Failing to undo matters more to the user than whatever made us give up, so that error takes its place. */
async function abandon(attachment: Attachment): Promise<void> {
  try {
    await attachment.detach();
  } finally {
    await Promise.allSettled(attachment.feeds.map(async (feed) => feed.close?.()));
    await attachment.cleanUp().catch(() => {});
  }
}
