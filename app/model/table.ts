/** Each column type with the value of a cell that nobody wrote. Missing is never zero. */
const columnTypes = {
  f64: { Cells: Float64Array, unset: NaN },
  f32: { Cells: Float32Array, unset: NaN },
  i32: { Cells: Int32Array, unset: -1 },
  u32: { Cells: Uint32Array, unset: 0 },
  u8: { Cells: Uint8Array, unset: 0 },
} as const;

type ColumnType = keyof typeof columnTypes;
type Cells<Type extends ColumnType> = (typeof columnTypes)[Type]['Cells']['prototype'];

export type Schema = Readonly<Record<string, ColumnType>>;
export type Columns<S extends Schema> = { [Name in keyof S]: Cells<S[Name]> };

// Untouched pages cost no memory, so growing steeply saves copies for free.
const GROWTH = 8;
const FIRST_CAPACITY = 16;
const FILL_STEP = 2048;

/** Parallel typed arrays and a length. `add` may replace the arrays: read `columns` after it. */
export class Table<S extends Schema> {
  readonly columns: Columns<S>;
  length = 0;
  private capacity = 0;
  private filled = 0;

  constructor(private readonly schema: S) {
    const empty = Object.entries(schema).map(([name, type]) => [name, new columnTypes[type].Cells(0)]);
    this.columns = Object.fromEntries(empty) as Columns<S>;
  }

  /** Appends a row of unset cells and returns its index. */
  add(): number {
    if (this.length === this.filled) this.prepareRows();
    return this.length++;
  }

  /** Takes back rows that a reader had published before it knew better. */
  truncate(length: number): void {
    this.length = this.filled = length;
  }

  private prepareRows(): void {
    const full = this.length === this.capacity;
    if (full) this.capacity = Math.max(FIRST_CAPACITY, this.capacity * GROWTH);
    this.filled = Math.min(this.capacity, this.length + FILL_STEP);

    const columns = this.columns as Record<string, Cells<ColumnType>>;
    for (const [name, type] of Object.entries(this.schema)) {
      const { Cells, unset } = columnTypes[type];
      if (full) {
        const grown = new Cells(this.capacity);
        grown.set(columns[name]);
        columns[name] = grown;
      }
      columns[name].fill(unset, this.length, this.filled);
    }
  }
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
