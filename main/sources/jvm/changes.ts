import type { LocalJvm } from '../../../app/api/jvms';
import { majorVersion } from '../../../app/model/dataset';
import { DUMP_INTERVAL_MS } from './dump-feed';
import { LOG_LIMIT_MB } from './log-output';
import { FIRST_RELEASE_THAT_FLUSHES, RECORDING_LIMIT_MB } from './recording';
import { WAIT_THRESHOLD_MS } from './settings';

const FIRST_RELEASE_WITH_VM_LOG = 9;

/** What attaching will change, to tell the user beforehand. An unknown version gets all that may apply. */
export function attachChanges({ version }: Pick<LocalJvm, 'version'>): string[] {
  const release = majorVersion(version);
  const lacksLog = release < FIRST_RELEASE_WITH_VM_LOG;
  const recorded = `lock waits of ${WAIT_THRESHOLD_MS} ms or more${lacksLog ? ', collections and safepoints' : ''}`;
  const dumps = `recording is dumped every ${DUMP_INTERVAL_MS / 1000} s, which stops the JVM's threads briefly each time.`;
  return [
    !lacksLog &&
      `A GC and safepoint log of Stallsight's own is added, about ${LOG_LIMIT_MB} MB at most, in a private temporary folder.`,
    `A flight recording of ${recorded} is started, and keeps about ${RECORDING_LIMIT_MB} MB on disk. Starting and stopping it pause the JVM briefly.`,
    release < FIRST_RELEASE_THAT_FLUSHES && `The ${dumps}`,
    Number.isNaN(release) && `Before JDK ${FIRST_RELEASE_THAT_FLUSHES}, the ${dumps}`,
    "Any flight recording of yours keeps running, but receives these events meanwhile. Its events also reach Stallsight's library on this machine.",
    "Stopping removes all this, and your own logs are never touched. The flight recorder's threads and memory stay until the JVM exits.",
  ].filter((sentence) => sentence !== false);
}
