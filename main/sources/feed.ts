/** Takes a live source's bytes, file after file. */
export interface FeedSink {
  beginFile(name: string): Promise<void>;
  push(chunk: Uint8Array): Promise<void>;
}

/** One live source of evidence. */
export interface Feed {
  readonly name: string;
  /** The bytes that the first `poll` will read, as stored. */
  backlogBytes(): Promise<number>;
  /** Passes on all that is new. It is called again soon after it resolves; rejecting ends the feed. */
  poll(sink: FeedSink, signal: AbortSignal, onProgress?: (storedBytes: number) => void): Promise<void>;
  close(): Promise<void>;
}

/** Feeds that belong together, such as those of an attached VM. */
export interface FeedGroup {
  readonly feeds: readonly Feed[];
  /** What could not be had, in sentences. More may be added while it runs. */
  readonly warnings?: readonly string[];
  /** Resolves when nothing more will come, with the reason as the rest of a sentence: "has exited". */
  readonly ended?: Promise<string>;
  /** Before the feeds' last poll: undoes what was changed to get them, and flushes what is pending. */
  detach?(): Promise<void>;
  /** After the feeds are closed. */
  cleanUp?(): Promise<void>;
}
