import { z } from 'zod';
import { nameSchema } from '../session/manifest';
import { nothing, type RequestsOf } from './arguments';

/** A folder's name. The user may have renamed it, so any name will do that is no path. */
const entryId = z.string().regex(/^(?!\.)[^/\\\0]{1,255}$/);
const ofEntry = z.object({ id: entryId });
const search = z.object({ search: z.string().max(1000) }).optional();

export const libraryRequests = {
  library: search,
  trash: search,
  storedBytes: nothing,
  renameStored: ofEntry.extend({ name: nameSchema }),
  deleteStored: ofEntry,
  undeleteStored: ofEntry,
  emptyTrash: z.object({ ids: z.array(entryId) }),
};

type Requests = RequestsOf<typeof libraryRequests>;

export interface LibraryApi {
  /** Newest first. Each word of `search` must be in the name of the session, a run or a source, or in a note. */
  library(request?: Requests['library']): Promise<LibraryEntry[]>;
  /** The deleted sessions, which stay until `emptyTrash`. */
  trash(request?: Requests['trash']): Promise<LibraryEntry[]>;
  /** The size on disk of the open session, or null unless it is kept. */
  storedBytes(): Promise<number | null>;
  /** It rejects for a session that another Stallsight holds. */
  renameStored(request: Requests['renameStored']): Promise<void>;
  /** Moves a session to the trash, closing it if it is open here. It rejects for one that is recording or held elsewhere. */
  deleteStored(request: Requests['deleteStored']): Promise<void>;
  undeleteStored(request: Requests['undeleteStored']): Promise<void>;
  /** Removes these sessions of the trash for good. Nothing else frees space. */
  emptyTrash(request: Requests['emptyTrash']): Promise<void>;
}

export interface LibraryEntry {
  /** It stays the same in the trash. */
  id: string;
  name: string;
  /** `open` takes it. */
  path: string;
  kind: 'runs' | 'comparison' | 'fleet';
  /** When it last changed or grew, in epoch milliseconds. */
  savedAt: number;
  runs: number;
  runNames: string[];
  notes: number;
  /** On disk. */
  bytes: number;
  /** Whether any Stallsight is recording into it now. */
  recording: boolean;
  /** Which Stallsight has it open. One that is held elsewhere opens for viewing, and cannot be renamed or deleted. */
  held: 'here' | 'elsewhere' | null;
  /** Why it cannot be opened, as a sentence. */
  problem: string | null;
}
