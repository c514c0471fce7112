type Channels = number[];

/** A grid that is drawn as one picture, a pixel a cell, since as many rectangles would not fit in a frame. */
export class Cells {
  readonly columns: number;
  readonly rows: number;
  /** Red, green, blue and opacity, row after row. */
  readonly pixels: Uint8ClampedArray<ArrayBuffer>;

  constructor(columns: number, rows: number) {
    this.columns = Math.max(1, columns);
    this.rows = Math.max(1, rows);
    this.pixels = new Uint8ClampedArray(this.columns * this.rows * 4);
  }

  set(column: number, row: number, colour: Channels): void {
    this.shade(column, row, colour, colour, 0);
  }

  /** A colour between two, as far from `empty` as the share says. */
  shade(column: number, row: number, empty: Channels, full: Channels, share: number): void {
    const pixel = (row * this.columns + column) * 4;
    for (let channel = 0; channel < 3; channel++) {
      this.pixels[pixel + channel] = empty[channel] + (full[channel] - empty[channel]) * share;
    }
    this.pixels[pixel + 3] = 255;
  }
}

/** Of "#rrggbb". */
export function channelsOf(colour: string): Channels {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

/** Which of so many equal slots a pixel lies in. */
export function slotAt(px: number, lengthPx: number, slots: number): number {
  return Math.max(0, Math.min(slots - 1, Math.floor((px / lengthPx) * slots)));
}
