import type { ReaderContext } from '../reader';
import type { Batch } from './batch';
import type { Chunk } from './chunk';
import type { ChunkHeader } from './chunk-header';
import type { ChunkListener } from './chunk-stream';
import { Collections } from './collections';
import { eventsOf, type Event } from './event';
import { addFloods } from './floods';
import { Lanes, NO_GC_ID, Track } from './lanes';
import { threadNameOf } from './names';
import { Safepoints } from './safepoints';
import { Vm } from './vm';

/** A chunk begins where the one before it ended. Further from there, some are missing. */
const MAX_SEAM_MS = 1000;
/** Later chunks may hold more rows for their size. Rows that are never written cost no memory, and growing does. */
const ROOM = 2;

/** What is known of an unbroken run of chunks from one JVM. */
interface Stretch {
  header: ChunkHeader;
  vm: Vm;
  lanes: Lanes;
  collections: Collections;
  safepoints: Safepoints;
}

/** Turns chunks into rows. Each used event is a line, in the order of their ends, even where it was seen before. */
export class JfrReader implements ChunkListener {
  /** By chunk id. Every copy of a chunk has the same events in the same order, as far as it goes. */
  private readonly eventsSeen = new Map<string, number>();
  private stretch: Stretch | null = null;
  private bytesRead = 0;

  constructor(
    private readonly context: ReaderContext,
    readonly reached: (offset: number) => void,
  ) {}

  problem(text: string): void {
    this.context.source.problems.add(text);
  }

  endFile(): void {
    this.publish(true);
  }

  batch(batch: Batch): void {
    const { chunk, events, length } = batch;
    const { header, eventsBefore } = chunk;
    batch.firstLine = this.context.source.lines + 1;
    this.context.source.lines += length;
    if (events.impossible > 0) this.problem('has events with impossible times, which were left out');

    const batchesLeft = (this.context.source.storedBytes - this.bytesRead) / header.size;
    this.bytesRead += header.size;

    const seen = this.eventsSeen.get(header.id);
    const firstNew = Math.max(0, (seen ?? 0) - eventsBefore);
    if (seen !== undefined && firstNew >= length && header.id !== this.stretch?.header.id) return;
    this.eventsSeen.set(header.id, Math.max(seen ?? 0, eventsBefore + length));

    batch.dropFirst(firstNew);
    const facts = eventsOf(batch, 'fact');
    const { lanes, collections, safepoints } = this.enter(chunk, facts);
    // Among many stretches, each would take room for all that follow it.
    const expected = lanes.main === this.context.source.datasets[0] ? ROOM * batchesLeft : 0;
    addFloods(batch, lanes, this.context.strings, expected);
    for (const stall of eventsOf(batch, 'stall')) this.addStall(stall, lanes);
    safepoints.add(batch);
    collections.add(batch);
    if (facts.some(({ name }) => name === 'DataLoss'))
      this.problem('lacks events that the JVM dropped when its buffers were full');
    this.publish(false);
  }

  /** Finds the chunk's stretch, and learns the facts that its rows depend on. */
  private enter({ header, decoder, layouts }: Chunk, facts: readonly Event[]): Stretch {
    const vmStart = facts.find(({ name }) => name === 'JVMInformation')?.number('jvmStartTime') ?? NaN;
    const covered = { from: header.startMs, to: header.startMs + header.durationMs };
    let stretch = this.stretch;
    const isOtherVm = stretch !== null && startsOtherVm(stretch, header, vmStart);
    if (!stretch || isOtherVm || !adjoins(stretch, header)) {
      this.publish(true);
      const followsRestart = isOtherVm && covered.from >= (stretch?.lanes.covered.to ?? NaN);
      stretch = this.stretch = {
        header,
        vm: stretch && !isOtherVm ? stretch.vm : new Vm(),
        lanes: new Lanes(this.context, covered, decoder.metadata.zoneMinutes, followsRestart),
        collections: new Collections(this.context),
        safepoints: new Safepoints(this.context.strings),
      };
    }

    const { vm, lanes } = stretch;
    for (const fact of facts) vm.add(fact, decoder.metadata);
    vm.applySettings();
    vm.facts.virtualThreads = layouts.some(({ name }) => name === 'VirtualThreadPinned');
    stretch.header = header;
    lanes.covered.to = Math.max(lanes.covered.to, covered.to);
    // One zero for the stretch: chunks that disagree about it would look like restarts.
    if (Number.isNaN(lanes.uptimeZero)) lanes.uptimeZero = vm.uptimeZeroIn(header);
    return stretch;
  }

  private addStall(event: Event, lanes: Lanes): void {
    const { strings } = this.context;
    const thread = strings.idOf(threadNameOf(event.value('eventThread')));
    const head = lanes.headOf(
      event.end,
      event.duration,
      event.line,
      strings.idOf('Allocation Stall'),
      NO_GC_ID,
      thread,
    );
    lanes.recorderFor(Track.stalls, head).threadPause(head, thread);
  }

  private publish(isFinal: boolean): void {
    if (!this.stretch) return;
    const { header, vm, lanes, collections, safepoints } = this.stretch;
    collections.publish(lanes, vm.majorVersionIn(header), isFinal);
    safepoints.publish(lanes, isFinal);
    lanes.settle(vm.facts);
  }
}

function startsOtherVm({ vm, header: last }: Stretch, header: ChunkHeader, vmStart: number): boolean {
  if (vmStart > 0 && vm.startMs > 0) return vmStart !== vm.startMs;
  return header.startMs > last.startMs && header.startTicks < last.startTicks;
}

function adjoins({ header: last, lanes }: Stretch, header: ChunkHeader): boolean {
  return header.id === last.id || Math.abs(header.startMs - lanes.covered.to) <= MAX_SEAM_MS;
}
