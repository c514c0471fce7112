import type { Frame } from './drawing';

type Channels = number[];

/** A grid that is drawn as one picture, a pixel a cell, since as many rectangles would not fit in a frame. */
export class Cells {
  private readonly image: ImageData;

  constructor(columns: number, rows: number) {
    this.image = new ImageData(Math.max(1, columns), Math.max(1, rows));
  }

  set(column: number, row: number, colour: Channels): void {
    this.shade(column, row, colour, colour, 0);
  }

  /** A colour between two, as far from `empty` as the share says. */
  shade(column: number, row: number, empty: Channels, full: Channels, share: number): void {
    const { data, width } = this.image;
    const pixel = (row * width + column) * 4;
    for (let channel = 0; channel < 3; channel++) {
      data[pixel + channel] = empty[channel] + (full[channel] - empty[channel]) * share;
    }
    data[pixel + 3] = 255;
  }

  /** Stretched over the plot, from `top` down. */
  paint(context: CanvasRenderingContext2D, frame: Frame, top = 0): void {
    const { width, height } = this.image;
    const picture = new OffscreenCanvas(width, height);
    picture.getContext('2d')?.putImageData(this.image, 0, 0);
    context.imageSmoothingEnabled = frame.height - top < height;
    context.drawImage(picture, 0, top, frame.width, frame.height - top);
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
