// The entry of a `ScanThread`.
import { parentPort } from 'node:worker_threads';
import type { ChunkHeader } from '../../../app/readers/jfr/chunk-header';
import { Damage } from '../../../app/readers/jfr/cursor';
import type { EventList } from '../../../app/readers/jfr/event-list';
import type { ScanPlan } from '../../../app/readers/jfr/scan-plan';
import { Scanner } from '../../../app/readers/jfr/scanner';

/** The answer is an `EventList`, or null for a damaged chunk. The next job of the same turn overwrites it. */
export interface ScanJob {
  turn: number;
  bytes: Uint8Array;
  header: ChunkHeader;
  offset: number;
  plan: ScanPlan;
}

const scanners: Scanner[] = [];

function scan({ turn, bytes, header, offset, plan }: ScanJob): EventList | null {
  try {
    return (scanners[turn] ??= new Scanner((length) => new SharedArrayBuffer(length))).scan(
      bytes,
      header,
      offset,
      plan,
    );
  } catch (error) {
    if (error instanceof Damage) return null;
    throw error;
  }
}

parentPort?.on('message', (job: ScanJob) => parentPort?.postMessage(scan(job)));
