import type { Feed } from '../feed';

export const RECORDING_NAME = 'recording.jfr';

/** Our flight recording as a feed. */
export interface RecordingFeed extends Feed {
  /** Called just before the recording is stopped. The next poll is the last, and sends the JVM nothing. */
  prepareForStop(): Promise<void>;
}
