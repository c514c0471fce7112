import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { SPARE_BYTES } from '../../../app/readers/jfr/block';
import type { Chunk } from '../../../app/readers/jfr/chunk';
import type { EventList } from '../../../app/readers/jfr/event-list';
import type { ScanJob } from './scan-worker';

/** One chunk is scanned while the one before it is used. */
const TURNS = 2;
/** The recordings of a fleet come one after another, and V8 does not count shared memory when it plans to collect. */
const IDLE_MS = 2000;

/** A thread that scans chunks, and the memory that it shares with this one. */
export class ScanThread {
  private static idle: { thread: ScanThread; timer: NodeJS.Timeout } | null = null;

  private readonly worker: Worker;
  private readonly answers: AsyncIterator<unknown[]>;
  private readonly buffers: Uint8Array[] = [];
  private turn = 0;
  private unanswered = 0;

  private constructor(script: string) {
    this.worker = new Worker(script);
    this.answers = on(this.worker, 'message');
  }

  /** The caller has it alone until `release`. */
  static take(script: string): ScanThread {
    const { idle } = ScanThread;
    if (!idle) return new ScanThread(script);
    ScanThread.idle = null;
    clearTimeout(idle.timer);
    idle.thread.worker.ref();
    return idle.thread;
  }

  release(): void {
    if (this.unanswered > 0 || ScanThread.idle) return void this.worker.terminate();
    const end = (): void => {
      ScanThread.idle = null;
      void this.worker.terminate();
    };
    this.worker.unref();
    ScanThread.idle = { thread: this, timer: setTimeout(end, IDLE_MS).unref() };
  }

  /** For the next chunk's bytes. That chunk overwrites the last but one, and its events. */
  roomFor(size: number): Uint8Array {
    const turn = (this.turn = (this.turn + 1) % TURNS);
    if (!(this.buffers[turn]?.length >= size + SPARE_BYTES))
      this.buffers[turn] = new Uint8Array(new SharedArrayBuffer(2 * size));
    return this.buffers[turn];
  }

  /** The chunk lies in the latest room. */
  begin({ decoder, header, newFrom, plan }: Chunk): void {
    this.unanswered++;
    this.worker.postMessage({ turn: this.turn, bytes: decoder.bytes, header, offset: newFrom, plan } satisfies ScanJob);
  }

  /** Of the chunks in the order in which they were begun. Null for a damaged one. */
  async nextEvents(): Promise<EventList | null> {
    const [events] = (await this.answers.next()).value as [EventList | null];
    this.unanswered--;
    return events;
  }
}
