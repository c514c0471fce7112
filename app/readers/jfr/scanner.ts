import { sweep } from '../../model/table';
import {
  BLOCK_EVENTS,
  clock,
  findRecords,
  firstMisfit,
  forgetCells,
  found,
  hasDurations,
  hasUnreadTails,
  places,
  readCounts,
  readFields,
  readRemembered,
  readTimes,
  recordEnds,
  recordLayouts,
  recordOffsets,
  rememberCell,
  SPARE_BYTES,
  writeTimes,
} from './block';
import type { ChunkHeader } from './chunk-header';
import { Cursor, Damage, NO_CELL } from './cursor';
import { columnsFor, type EventColumns, type EventList } from './event-list';
import { orderByKey } from './run-merger';
import { MAX_FIELDS, MAX_READS, UNUSED, type Read, type ScanPlan } from './scan-plan';

const MAX_LATE_MS = 60_000;
const value = new Float64Array(1);

/** Finds the wanted events of chunks, and keeps its memory from one to the next. */
export class Scanner {
  private columns: EventColumns;

  constructor(private readonly allocate: (bytes: number) => ArrayBufferLike = (bytes) => new ArrayBuffer(bytes)) {
    this.columns = columnsFor(0, allocate);
  }

  /** The records from `offset` to the chunk's end. Throws `Damage`. */
  scan(bytes: Uint8Array, header: ChunkHeader, offset: number, plan: ScanPlan): EventList {
    const scan = new Scan(bytes, header, plan);
    for (found.offset = offset | 0; found.offset < header.size; scan.readBlock(this.columns)) {
      if (scan.length + BLOCK_EVENTS <= this.columns.ends.length) continue;
      const growth = Math.max(1, (header.size - offset) / (found.offset - offset || Infinity));
      const capacity = Math.ceil(2 * (scan.length * growth + BLOCK_EVENTS));
      this.columns = columnsFor(capacity, this.allocate, this.columns, scan.length);
    }
    return scan.finish(this.columns);
  }
}

/** Leads the loops of `block.ts`, and does what they leave. */
class Scan {
  length = 0;
  private impossible = 0;
  private readonly largeNumbers = [NaN];
  private readonly keyOfCode = [NaN];
  private readonly fieldOfCode = [NO_CELL];
  /** Both at `layout * MAX_READS`. */
  private readonly reads: Read[] = [];
  private readonly codesByKey: Map<number, number>[] = [];
  private readonly view: DataView;
  private readonly cursor: Cursor;
  private readonly size: number;

  constructor(
    private readonly bytes: Uint8Array,
    { size, startMs, startTicks, ticksPerMs, durationMs }: ChunkHeader,
    private readonly plan: ScanPlan,
  ) {
    this.size = size | 0;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, size + SPARE_BYTES);
    this.cursor = new Cursor(bytes, 0, this.size);
    clock.set([startMs, startTicks, ticksPerMs, durationMs * 1.01 + MAX_LATE_MS]);
    forgetCells();
    plan.layouts.forEach(({ reads, hasDuration, hasUnreadTail }, layout) => {
      hasDurations[layout] = Number(hasDuration);
      hasUnreadTails[layout] = Number(hasUnreadTail);
      readCounts[layout] = reads.length;
      reads.forEach((read, number) => {
        this.reads[layout * MAX_READS + number] = read;
        if (read.isCoded) this.codesByKey[layout * MAX_READS + number] = new Map();
        readFields[layout * MAX_READS + number] = read.field;
      });
    });
  }

  readBlock({ ends, durations, cells, offsets, layouts }: EventColumns): void {
    const { bytes, length: first } = this;
    const count = this.fillBlock();
    readTimes(bytes, count);
    cells.fill(0, first * MAX_FIELDS, (first + count) * MAX_FIELDS);
    for (let number = 0; number < found.reads; number++) this.readAll(number, count, cells);
    const misfit = firstMisfit(count);
    if (misfit < count)
      throw new Damage(`a ${this.plan.layouts[recordLayouts[misfit]].name} event does not match its size`);
    this.impossible += writeTimes(count, ends, durations, first);
    offsets.set(recordOffsets.subarray(0, count), first);
    layouts.set(recordLayouts.subarray(0, count), first);
    this.length += count;
  }

  finish({ ends, durations, cells, offsets, layouts, order, ranks }: EventColumns): EventList {
    const { length, impossible } = this;
    orderByKey(ends, length, order);
    return {
      ends,
      durations,
      cells,
      offsets,
      layouts,
      order,
      ranks,
      length,
      impossible,
      largeNumbers: new Float64Array(this.largeNumbers),
      keyOfCode: new Float64Array(this.keyOfCode),
      fieldOfCode: new Int32Array(this.fieldOfCode),
    };
  }

  /** Returns how many records the block has. */
  private fillBlock(): number {
    const { bytes, size, plan } = this;
    found.count = found.reads = 0;
    while (found.offset < size && found.count < BLOCK_EVENTS / 2) {
      this.findRecord();
      findRecords(bytes, size, plan.layoutOfType, plan.unusedEndings);
    }
    return found.count;
  }

  /** As `findRecords`, for one of any size and type. */
  private findRecord(): void {
    const { cursor } = this;
    const record = found.count;
    recordOffsets[record] = cursor.at = found.offset;
    const layout = this.plan.layoutOfType[cursor.enterRecord(this.size)] ?? UNUSED;
    places[record] = cursor.at;
    recordEnds[record] = found.offset = cursor.end;
    recordLayouts[record] = layout;
    if (layout === UNUSED) return;
    found.count++;
    found.reads = Math.max(found.reads, readCounts[layout]);
  }

  private readAll(number: number, count: number, cells: Int32Array): void {
    const { view, length } = this;
    sweep(
      { from: 0, to: count },
      (from, to) => readRemembered(view, from, to, number, cells, length),
      (record) => this.readAnew(record, recordLayouts[record] * MAX_READS + number, cells),
    );
  }

  private readAnew(record: number, read: number, cells: Int32Array): void {
    const { cursor } = this;
    const { field, isCoded, isVarint, steps } = this.reads[read];
    const at = (cursor.at = places[record]);
    cursor.end = recordEnds[record];
    value[0] = NaN;
    cursor.follow(steps, value, 0);
    places[record] = cursor.at;
    let cell = 0;
    if (field !== NO_CELL) {
      cell = isCoded ? this.codeOf(read, field, value[0]) : this.cellOf(value[0]);
      cells[(this.length + record) * MAX_FIELDS + field] = cell;
    }
    if (isVarint && at < cursor.end) rememberCell(this.view, at, read, cell);
  }

  private cellOf(number: number): number {
    return number >= 0 && number < 2 ** 31 ? number | 0 : -this.largeNumbers.push(number);
  }

  private codeOf(read: number, field: number, key: number): number {
    let code = this.codesByKey[read].get(key);
    if (code === undefined) {
      this.codesByKey[read].set(key, (code = this.keyOfCode.push(key) - 1));
      this.fieldOfCode.push(Math.floor(read / MAX_READS) * MAX_FIELDS + field);
    }
    return code;
  }
}
