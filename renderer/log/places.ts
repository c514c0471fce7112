import type { SourceState } from '../../app/api';

/** The file that holds a line of a source, and the line's number there. */
export function placeInFile(source: SourceState, line: number): { file: string; line: number } {
  const file = source.files.findLast(({ firstLine }) => firstLine <= line);
  return file ? { file: file.name, line: line - file.firstLine + 1 } : { file: source.name, line };
}
