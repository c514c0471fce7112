import { entryOf } from '../maps';

/** Each column type with the value of a cell that nobody wrote. Missing is never zero. */
const columnTypes = {
  f64: { Cells: Float64Array, unset: NaN },
  /** For a column that is never unknown. It needs no filling, and its zeros take no memory. */
  f64OrZero: { Cells: Float64Array, unset: 0 },
  f32: { Cells: Float32Array, unset: NaN },
  i32: { Cells: Int32Array, unset: -1 },
  u32: { Cells: Uint32Array, unset: 0 },
  u8: { Cells: Uint8Array, unset: 0 },
} as const;

type ColumnType = keyof typeof columnTypes;
type Cells<Type extends ColumnType> = (typeof columnTypes)[Type]['Cells']['prototype'];
type AnyCells = Cells<ColumnType>;

export type Schema = Readonly<Record<string, ColumnType>>;
export type Columns<S extends Schema> = { [Name in keyof S]: Cells<S[Name]> };

/** Most tables of a dataset stay empty, and a log of many restarts has thousands of datasets. */
const NO_CELLS = Object.fromEntries(Object.entries(columnTypes).map(([type, { Cells }]) => [type, new Cells(0)]));
const noColumns = new Map<Schema, Record<string, AnyCells>>();

// Untouched pages cost no memory, so growing steeply saves copies for free.
const GROWTH = 8;
const FIRST_CAPACITY = 8;
const MAX_EXPECTED_ROWS = 1 << 23;
const FILL_STEP = 2048;
export const BLOCK_ROWS = 1024;

/** Parallel typed arrays and a length. `add` may replace `columns` and its arrays: read them after it. */
export class Table<S extends Schema> {
  columns: Columns<S>;
  length = 0;
  private capacity = 0;
  private filled = 0;

  constructor(private readonly schema: S) {
    this.columns = entryOf(noColumns, schema, () =>
      Object.fromEntries(Object.entries(schema).map(([name, type]) => [name, NO_CELLS[type]])),
    ) as Columns<S>;
  }

  /** Appends a row of unset cells and returns its index. */
  add(): number {
    if (this.length === this.filled) this.prepareRows();
    return this.length++;
  }

  /** Appends rows and returns the first. The caller writes every cell of the columns in `written`. */
  addMany(count: number, written: readonly string[], expectedRows = 0): number {
    const first = this.length;
    this.length += count;
    if (this.length > this.capacity) this.grow(first, expectedRows > this.length ? expectedRows : this.length * GROWTH);
    if (this.length > this.filled) this.unsetUpTo(this.length, written);
    return first;
  }

  /** Makes room at once for the table to become so many times as long, which spares copying it later. */
  expectGrowth(factor: number): void {
    const rows = Math.min(MAX_EXPECTED_ROWS, Math.ceil(this.length * factor));
    if (rows > this.capacity) this.grow(this.length, rows);
  }

  /** Takes back rows that a reader had published before it knew better. */
  truncate(length: number): void {
    for (const cells of Object.values<AnyCells>(this.columns)) cells.fill(0, length, this.filled);
    this.length = this.filled = length;
  }

  private get rowBytes(): number {
    return Object.values(this.schema).reduce((bytes, type) => bytes + columnTypes[type].Cells.BYTES_PER_ELEMENT, 0);
  }

  private prepareRows(): void {
    if (this.length === this.capacity) this.grow(this.length, Math.max(FIRST_CAPACITY, this.length * GROWTH));
    this.unsetUpTo(Math.min(this.capacity, this.length + FILL_STEP), []);
  }

  private grow(keptRows: number, capacity: number): void {
    if (this.capacity === 0) this.columns = { ...this.columns };
    this.capacity = capacity;
    this.filled = keptRows;
    const columns = this.columns as Record<string, AnyCells>;
    // A buffer weighs more than a few rows do, so the columns of a small table share one.
    const shared = capacity === FIRST_CAPACITY ? new ArrayBuffer(capacity * this.rowBytes) : null;
    let offset = 0;
    for (const [name, type] of Object.entries(this.schema)) {
      const { Cells } = columnTypes[type];
      const grown = shared ? new Cells(shared, offset, capacity) : new Cells(capacity);
      offset += grown.byteLength;
      grown.set(columns[name].subarray(0, keptRows));
      columns[name] = grown;
    }
  }

  /** Cells beyond `filled` are zero, so a column of zeros that nobody writes takes no memory. */
  private unsetUpTo(length: number, skipped: readonly string[]): void {
    for (const [name, type] of Object.entries(this.schema)) {
      const { unset } = columnTypes[type];
      if (unset !== 0 && !skipped.includes(name)) this.columns[name].fill(unset, this.filled, length);
    }
    this.filled = length;
  }
}

/**
 * Hands a span of rows to `visit` in parts. V8 compiles a function that is called often sooner and
 * better than one long loop, which it must replace while it runs.
 */
export function inBlocks({ from, to }: { from: number; to: number }, visit: (from: number, to: number) => void): void {
  for (let row = from; row < to; row += BLOCK_ROWS) visit(row, Math.min(to, row + BLOCK_ROWS));
}

/**
 * Goes through rows of which there can be millions. `takePlain` takes the easy ones in a loop that calls nothing, which
 * V8 makes several times as fast, and returns the first that it did not take. `take` gets that one.
 */
export function sweep(
  rows: { from: number; to: number },
  takePlain: (from: number, to: number) => number,
  take: (row: number) => void,
): void {
  inBlocks(rows, (from, to) => {
    for (let row = from; row < to && (row = takePlain(row, to)) < to; row++) take(row);
  });
}

/** The first of `length` sorted cells that is at least `value`, or `length`. */
export function firstAtLeast(cells: ArrayLike<number>, length: number, value: number): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (cells[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
