import { InputError } from '../../app/errors';
import { formatBytes } from '../../app/format';
import { MAX_DESCRIPTION_BYTES, MAX_FILES } from '../../app/limits';
import { parseFileList, type FileList, type Manifest } from '../../app/session/manifest';
import { headOf, type EvidenceFile } from '../sources/evidence';

/** A session to read from: a folder, or a portable file. */
export interface StoredSession {
  readManifest(): Promise<Manifest>;
  /** Oldest first. Null if the source's evidence is not there. */
  filesOf(sourceId: string): Promise<EvidenceFile[] | null>;
}

/** The text of a manifest or a list of files. `where` names the session in errors. */
export async function descriptionIn(file: EvidenceFile, where: string): Promise<string> {
  if ((file.storedBytes ?? 0) > MAX_DESCRIPTION_BYTES)
    throw new InputError(where, `is a damaged session: ${file.name} is over ${formatBytes(MAX_DESCRIPTION_BYTES)}`);
  return (await headOf(file, Infinity)).toString();
}

export function fileListIn(json: string, where: string): FileList {
  const files = parseFileList(json, where);
  if (files.length > MAX_FILES)
    throw new InputError(where, `is a damaged session: a source has over ${MAX_FILES} files`);
  return files;
}

export function listed({ name, blankedUnreadLines = 0, damage }: EvidenceFile): FileList[number] {
  return { name, blankedUnreadLines, damage };
}
