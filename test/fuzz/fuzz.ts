import { spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { scratchFolder } from '../support/scratch';
import { exited } from '../support/vms';

const HEAP_MEGABYTES = 512;
/** Tables are typed arrays, which the cap on the heap does not count. */
const PEAK_BYTES = 2 ** 30;

export interface Fault {
  number: number;
  sample: string;
  fault: string;
}

/** Runs cases under caps on memory and on the time of each. After a fault it goes on in a new process. */
export async function fuzz(from: number, to: number, caseMs: number, onFault: (fault: Fault) => void) {
  const counts = { read: 0, refused: 0, peakBytes: 0 };
  const scratch = scratchFolder();
  while (from < to) {
    const script = join(import.meta.dirname, 'worker.ts');
    const worker = spawn(
      process.execPath,
      [`--max-old-space-size=${HEAP_MEGABYTES}`, '--import', 'tsx', script, String(from), String(to), scratch],
      { stdio: ['ignore', 'pipe', 'inherit'] },
    );
    let current: Omit<Fault, 'fault'> | null = null;
    let fault = 'ended its process';
    let timer: NodeJS.Timeout | undefined;
    const stop = (cause: string) => ((fault = cause), worker.kill('SIGKILL'));
    const first = from;
    for await (const line of createInterface(worker.stdout)) {
      const message = JSON.parse(line);
      clearTimeout(timer);
      if (worker.killed) break;
      if (message.sample) {
        current = message;
        from = message.number + 1;
        timer = setTimeout(() => stop(`took over ${caseMs} ms`), caseMs);
      } else if (message.peakBytes > PEAK_BYTES) stop(`took ${message.peakBytes} bytes`);
      else {
        if (message.fault) onFault({ ...current!, fault: message.fault });
        else counts[message.outcome as 'read' | 'refused']++;
        counts.peakBytes = Math.max(counts.peakBytes, message.peakBytes);
        current = null;
      }
    }
    clearTimeout(timer);
    await exited(worker);
    if (current) onFault({ ...current, fault });
    if (from === first) throw new Error('The fuzzing process did not start');
  }
  rmSync(scratch, { recursive: true });
  return counts;
}
