import type { FeedStatus } from '../../app/api';

/** Takes a live source's bytes, file after file. */
export interface FeedSink {
  beginFile(name: string): Promise<void>;
  push(chunk: Uint8Array): Promise<void>;
}

/** A sink that can also say how one file follows another. */
export interface LogSink extends FeedSink {
  /** Another file begins, with the rest of the last one's unfinished line. */
  joinFile(): Promise<void>;
  /** Lines may be missing before the next file. */
  markLoss(): Promise<void>;
}

/** What a feed must know of its earlier bytes to go on after them. The recording tells it, and so is never out of step. */
export interface FeedMemory {
  beginFile(): void;
  push(chunk: Uint8Array): void;
}

/** One live source of evidence. */
export interface Feed {
  readonly name: string;
  /** Set for a feed that can be resumed. `key` tells it from the others of its group. */
  readonly resumption?: { key: string; memory: FeedMemory };
  /** Without one, it is following. */
  readonly status?: Omit<FeedStatus, 'name' | 'restarts'>;
  readonly restarts?: number;
  /** What could not be had, in sentences. */
  readonly warnings?: Iterable<string>;
  /** The bytes that the first `poll` will read, as stored. */
  backlogBytes?(): Promise<number>;
  /** Passes on all that is new. It is called again soon after it resolves; rejecting ends the feed. */
  poll(sink: LogSink, signal: AbortSignal, onProgress?: (storedBytes: number) => void): Promise<void>;
  /** For a feed that knows when it has something new, and is polled only then. */
  awaitNews?(signal: AbortSignal): Promise<void>;
  /** The next poll is the last, and must hold nothing back. */
  finish?(): Promise<void>;
  close?(): Promise<void>;
}

/** Feeds that belong together, such as those of an attached VM. */
export interface FeedGroup {
  readonly feeds: readonly Feed[];
  /** What could not be had, in sentences. More may be added while it runs. */
  readonly warnings?: readonly string[];
  /** Resolves when nothing more will come, with the reason, if it is news, as the rest of a sentence: "has exited". */
  readonly ended?: Promise<string | null>;
  /** The patterns and folders that have no log in them. */
  readonly awaited?: readonly string[];
  /** Whether feeds can still appear when all that it had have failed, as in a folder. */
  readonly isOpenEnded?: boolean;
  /** The feeds that have appeared since the last call. */
  discover?(): Promise<Feed[]>;
  /** Before the feeds' last poll: undoes what was changed to get them, and flushes what is pending. */
  detach?(): Promise<void>;
  /** After the feeds are closed. */
  cleanUp?(): Promise<void>;
}

export const FOLLOWING = { state: 'following', cause: null, retryAt: null } as const;
export const WAITING = { state: 'waiting', cause: null, retryAt: null } as const;
