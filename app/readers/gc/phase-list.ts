import type { StringId } from '../../model/strings';
import type { Tables } from '../../model/tables';

const NAME = 0;
const DEPTH = 1;
const MS = 2;
const LINE = 3;
const CELLS = 4;

/** G1 lists dozens of parts of phases that took no measurable time. */
export function isWorthARow(depth: number, ms: number): boolean {
  return ms > 0 || depth === 0;
}

/** One pause's phases, parents before their parts. A log has millions, so they are no objects, and the list is reused. */
export class PhaseList {
  length = 0;
  private cells = new Float64Array(64 * CELLS);

  /** `depth` is 0 for a part of the pause, 1 for a part of that, and so on. */
  add(name: StringId, depth: number, ms: number, line: number): void {
    const at = this.length++ * CELLS;
    if (at === this.cells.length) this.grow();
    const { cells } = this;
    cells[at + NAME] = name;
    cells[at + DEPTH] = depth;
    cells[at + MS] = ms;
    cells[at + LINE] = line;
  }

  nameOf(index: number): StringId {
    return this.cells[index * CELLS + NAME];
  }

  setDuration(index: number, ms: number): void {
    this.cells[index * CELLS + MS] = ms;
  }

  /** Makes the last phase the parent of those from `first` on. */
  encloseFrom(first: number): void {
    const { cells } = this;
    const last = (this.length - 1) * CELLS;
    const parent = cells.slice(last, last + CELLS);
    cells.copyWithin((first + 1) * CELLS, first * CELLS, last).set(parent, first * CELLS);
    for (let part = first + 1; part < this.length; part++) cells[part * CELLS + DEPTH]++;
  }

  /** Removes a phase, and lifts all after it by a level. */
  dissolve(index: number): void {
    const { cells } = this;
    cells.copyWithin(index * CELLS, (index + 1) * CELLS, this.length-- * CELLS);
    for (let at = index * CELLS + DEPTH; at < this.length * CELLS; at += CELLS) cells[at] = Math.max(0, cells[at] - 1);
  }

  /** Appends them to the table, and returns the first row. */
  writeTo(table: Tables['phases']): number {
    const { cells, length } = this;
    const first = table.length;
    for (let added = 0; added < length; added++) table.add();
    const { name, depth, ms, line } = table.columns;
    for (let row = first, at = 0; row < first + length; row++, at += CELLS) {
      name[row] = cells[at + NAME];
      depth[row] = cells[at + DEPTH];
      ms[row] = cells[at + MS];
      line[row] = cells[at + LINE];
    }
    return first;
  }

  private grow(): void {
    const grown = new Float64Array(this.cells.length * 2);
    grown.set(this.cells);
    this.cells = grown;
  }
}
