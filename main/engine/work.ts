/** What long work needs from whoever waits for it. */
export interface Work {
  readonly signal: AbortSignal;
  /** Adds to the bytes that there are to do. Null if that is unknown. */
  expect(bytes: number | null): void;
  advance(bytes: number): void;
}

/** Long work that shows its progress and can be cancelled. */
export class Task implements Work {
  doneBytes = 0;
  totalBytes: number | null = 0;
  private readonly controller = new AbortController();

  constructor(
    readonly label: string,
    private readonly onProgress: (task: Task) => void = () => {},
  ) {}

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  expect(bytes: number | null): void {
    this.totalBytes = bytes === null || this.totalBytes === null ? null : this.totalBytes + bytes;
  }

  advance(bytes: number): void {
    this.doneBytes += bytes;
    this.onProgress(this);
  }

  cancel(): void {
    this.controller.abort();
  }
}
