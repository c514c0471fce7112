import { NO_STRING, type StringId, type StringPool } from '../../model/strings';
import { waitMechanisms } from '../../model/tables';
import { REPLAYED } from '../timeline';
import { Cell } from './event-list';
import type { KeyCache } from './key-cache';
import { NO_GC_ID, Track, type Lanes } from './lanes';
import type { Layout } from './layout';
import { classNameOf, siteOf, stackTextOf, threadNameOf } from './names';
import { asText, type Value } from './value';

/** Turns one layout's events into rows straight from their cells, for events that come by the million. */
export interface RowWriter {
  write(cells: Float64Array, base: number, line: number): void;
}

/** Beyond any heap: a damaged index must not size the region map. */
const MAX_REGIONS = 2 ** 20;

export class WaitWriter implements RowWriter {
  private readonly mechanism: number;
  private readonly locks: KeyCache;
  private readonly threads: KeyCache;
  private readonly sites: KeyCache;
  private readonly stacks: KeyCache;
  private readonly owners: KeyCache | null;

  constructor(
    layout: Layout,
    private readonly lanes: Lanes,
    strings: StringPool,
  ) {
    const names = (field: number, nameOf: (value: Value) => string): KeyCache =>
      layout.cacheOf(field, (value) => strings.idOf(nameOf(value)));
    const isPinned = layout.name === 'VirtualThreadPinned';
    this.mechanism = waitMechanisms.indexOf(isPinned ? 'pinned' : layout.name === 'ThreadPark' ? 'park' : 'monitor');
    this.locks = names(0, isPinned ? (reason) => asText(reason) || 'Pinned virtual thread' : classNameOf);
    this.threads = names(1, threadNameOf);
    this.sites = names(2, siteOf);
    this.stacks = names(2, stackTextOf);
    this.owners = layout.fields[3] ? names(3, threadNameOf) : null;
  }

  write(cells: Float64Array, base: number, line: number): void {
    const { lanes } = this;
    const fields = base + Cell.firstField;
    const lock = this.locks.get(cells[fields]);
    const thread = this.threads.get(cells[fields + 1]);
    const head = lanes.head(cells[base + Cell.end], cells[base + Cell.duration], line, lock, NO_GC_ID, thread);
    const { timeline } = lanes.recorderFor(Track.waits, head);
    const row = timeline.add('waits', head);
    if (row === REPLAYED) return;
    const { columns } = timeline.tables.waits;
    columns.mechanism[row] = this.mechanism;
    columns.thread[row] = thread;
    columns.site[row] = this.sites.get(cells[fields + 2]);
    columns.stack[row] = this.stacks.get(cells[fields + 2]);
    columns.owner[row] = this.owners ? this.owners.get(cells[fields + 3]) : NO_STRING;
  }
}

export class RegionWriter implements RowWriter {
  private readonly states: KeyCache;
  private readonly previousStates: KeyCache | null;

  constructor(
    layout: Layout,
    private readonly lanes: Lanes,
    strings: StringPool,
  ) {
    const stateOf = (state: Value): StringId => strings.idOf(asText(state));
    this.states = layout.cacheOf(1, stateOf);
    this.previousStates = layout.fields[2] ? layout.cacheOf(2, stateOf) : null;
  }

  write(cells: Float64Array, base: number, line: number): void {
    const { lanes } = this;
    const fields = base + Cell.firstField;
    const index = cells[fields];
    if (!(index >= 0 && index < MAX_REGIONS)) return;
    const end = cells[base + Cell.end];
    // A region returns to a state again and again, so only the time tells two such events apart.
    const detail = (index << 12) ^ ((end - Math.floor(end)) * 4096);
    const head = lanes.head(end, 0, line, this.states.get(cells[fields + 1]), NO_GC_ID, detail);
    const { timeline } = lanes.recorderFor(Track.regions, head);
    const row = timeline.add('regions', head);
    if (row === REPLAYED) return;
    const { columns } = timeline.tables.regions;
    columns.index[row] = index;
    columns.previous[row] = this.previousStates ? this.previousStates.get(cells[fields + 2]) : NO_STRING;
  }
}
