import { InputError } from '../../app/errors';
import { formatBytes } from '../../app/format';
import { Task, type Work } from '../engine/work';

const PROGRESS_MS = 200;
const CLEAR_LINE = '\r\x1b[K';

// `report | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

/** Names come from logs, and must not be able to steer the terminal or turn its text around. */
function inert(text: string): string {
  return text.replace(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu, '\uFFFD');
}

export function print(text: string): void {
  process.stdout.write(`${inert(text)}\n`);
}

/** A source's id means something only to the window, and differs each time that a file is opened. */
function withoutIds(key: string, value: unknown): unknown {
  return key === 'sourceId' ? undefined : value;
}

export function printJson(value: unknown, indent?: number): void {
  const json = JSON.stringify(value, withoutIds, indent).replace(
    /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  // Joining the two would copy what can be dozens of megabytes.
  process.stdout.write(json);
  process.stdout.write('\n');
}

export function warn(message: string): void {
  process.stderr.write(`${inert(message).replace(/^/gm, 'stallsight: ')}\n`);
}

/** Runs work, with a line of progress if standard error is a terminal and it takes a while. */
export async function withProgress<Result>(
  label: string,
  work: (task: Work) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  let shownAt = Date.now();
  let shown = false;
  const task = new Task(label, ({ doneBytes, totalBytes }) => {
    if (!process.stderr.isTTY || Date.now() - shownAt < PROGRESS_MS) return;
    [shownAt, shown] = [Date.now(), true];
    const progress = totalBytes
      ? `${Math.min(100, Math.floor((100 * doneBytes) / totalBytes))}%`
      : formatBytes(doneBytes);
    process.stderr.write(`${CLEAR_LINE}${inert(label)}: ${progress}`);
  });
  if (signal?.aborted) task.cancel();
  signal?.addEventListener('abort', () => task.cancel());
  try {
    return await work(task);
  } finally {
    if (shown) process.stderr.write(CLEAR_LINE);
  }
}

/** Reads a line from the terminal without showing it. */
export async function askSecret(prompt: string): Promise<string> {
  const { createInterface } = await import('node:readline');
  // With a terminal but no output, readline takes over the echo and has nowhere to write it.
  const input = createInterface({ input: process.stdin, terminal: true });
  process.stderr.write(inert(prompt));
  const secret = await new Promise<string>((resolve) => input.once('line', resolve).once('close', () => resolve('')));
  input.close();
  process.stderr.write('\n');
  if (secret === '') throw new InputError('No cookie', 'was given');
  return secret;
}
