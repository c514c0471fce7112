// The names inside a session, alike in the library's folders and in a portable zip.

export const SESSION_VERSION = 2;
export const MANIFEST_FILE = 'stallsight.json';
export const SESSION_EXTENSION = 'stallsight';

export function fileListPath(sourceId: string): string {
  return `evidence/${sourceId}/files.json`;
}

/** In a portable file this is the text itself; in the library it is a folder of blocks. */
export function evidencePath(sourceId: string, fileIndex: number): string {
  return `evidence/${sourceId}/${fileIndex}`;
}
