/** A fault of the input or the request, not of ours. Its message is shown to the user as it is. */
export class InputError extends Error {
  /** Reads as one sentence: "gc.log is empty." */
  constructor(subject: string, cause: string) {
    super(`${subject} ${cause}.`);
    this.name = 'InputError';
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
