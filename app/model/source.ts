import type { Dataset } from './dataset';

/** One file of a source. */
export interface SourceFile {
  name: string;
  /** Lines are numbered through the whole source; this is the number of the file's first. */
  firstLine: number;
}

/** One stream of evidence as read so far: a file, or a log with its rotated files, oldest first. */
export class Source {
  readonly files: SourceFile[] = [];
  readonly datasets: Dataset[] = [];
  /** Sentences about evidence that was recognised and could not be used. */
  readonly problems = new Set<string>();
  /** Binary evidence, whose "lines" are its events. Its datasets can overlap in time. */
  isRecording = false;
  lines = 0;
  unreadLines = 0;
  /** Of its files as stored, or 0. It lets a reader size its tables once. */
  storedBytes = 0;
  /** The user's correction to this source's clock. It also places a clock that nothing else shares. */
  offsetMs: number | null = null;

  constructor(
    readonly id: string,
    readonly name: string,
  ) {}

  get formats(): string[] {
    return [...new Set(this.datasets.map((dataset) => dataset.format))];
  }

  /** The index of the file that holds a line. */
  fileOf(line: number): number {
    return Math.max(
      0,
      this.files.findLastIndex((file) => file.firstLine <= line),
    );
  }
}

/** The file that holds a line of a source, and the line's number there. */
export function placeInFile(
  { name, files }: { name: string; files: readonly SourceFile[] },
  line: number,
): { file: string; line: number } {
  const file = files.findLast(({ firstLine }) => firstLine <= line);
  return file ? { file: file.name, line: line - file.firstLine + 1 } : { file: name, line };
}
