import type { Manifest } from '../../app/session/manifest';
import type { EvidenceFile } from '../sources/evidence';

/** A session to read from: a folder of the library, or a portable file. */
export interface StoredSession {
  readManifest(): Promise<Manifest>;
  /** Oldest first. Null if the source's evidence is not there. */
  filesOf(sourceId: string): Promise<EvidenceFile[] | null>;
}
