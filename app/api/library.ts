import { nothing } from './arguments';

export const libraryRequests = {
  library: nothing,
};

export interface LibraryApi {
  /** Newest first. */
  library(): Promise<LibraryEntry[]>;
}

export interface LibraryEntry {
  name: string;
  /** `open` takes it. */
  path: string;
  /** Epoch milliseconds. */
  savedAt: number;
  runs: number;
}
