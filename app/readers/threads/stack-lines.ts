import type { DumpedThread } from './dump';
import { frameOf } from './frames';

const LOCK_LINE =
  /^- (?:(?<verb>locked|waiting to lock|waiting to re-lock in wait\(\)|waiting on|parking to wait for|eliminated) +)?<(?<id>[^>]+)>(?: \(a (?<className>[^\s)]+)(?: for \S+)?\))?/;
const FILLER =
  /^(?:Locked ownable synchronizers:|- None|No compile task|Compiling: .*|Carrying virtual thread #\d+|- waiting on the Class initialization monitor for \S+)$/;
const OUTERMOST_FRAME = /^java\.lang\.Thread\.run\b/;
/** Other output can fall between two frames. After more lines than this, frames belong to some exception. */
const MAX_FRAME_GAP = 4;

/** Reads a line from below a thread's heading. `gap` is 1 if it directly follows the dump's last line. */
export function readStackLine(thread: DumpedThread, text: string, gap: number): boolean {
  if (text.startsWith('at ')) return readFrame(thread, text.slice('at '.length), gap);
  if (text.startsWith('Mounted virtual thread ')) {
    // The frames so far were the carrier's.
    thread.frames = [];
    return true;
  }
  return FILLER.test(text) || readLock(thread, text);
}

function readFrame({ frames }: DumpedThread, printed: string, gap: number): boolean {
  const isWhole = OUTERMOST_FRAME.test(frames.at(-1) ?? '');
  if (gap > (isWhole ? 1 : MAX_FRAME_GAP)) return false;
  const frame = frameOf(printed);
  if (frame !== null) frames.push(frame);
  return frame !== null;
}

function readLock(thread: DumpedThread, text: string): boolean {
  const found: Partial<Record<string, string>> | undefined = LOCK_LINE.exec(text)?.groups;
  if (!found?.id) return false;
  const { verb, id, className } = found;
  // As in "waiting on <no object reference available>".
  if (!className || !id.startsWith('0x')) return verb !== undefined;

  const lock = { id, className };
  if (verb === undefined) thread.synchronizers.push(id);
  else if (verb === 'locked') thread.monitors.push(lock);
  // JDK 11 says "re-lock" of a thread that nobody has notified yet. Only the state tells the two apart.
  else if (verb === 'waiting on' || verb === 'waiting to re-lock in wait()') thread.waitingOn = lock;
  else if (verb === 'parking to wait for') thread.parkedOn = lock;
  else if (verb === 'waiting to lock') thread.entering = lock;
  return true;
}
