import type { Range } from '../../app/model/time';
import { clamp } from '../../app/time/ranges';

export const LINE_PX = 18;

/** Well under the height at which browsers stop laying out. */
const MOST_SCROLL_PX = 4_000_000;

export function scrollHeightOf(lines: number): number {
  return Math.min(MOST_SCROLL_PX, lines * LINE_PX);
}

export interface Viewport {
  /** Lines above the top edge, with a fraction. */
  top: number;
  heightPx: number;
}

/**
 * Scrolls through any number of lines. In a long log one pixel of scrollbar is many lines, so the position
 * is kept here, and the wheel and the keys move it by lines and not through the scrollbar.
 */
export class LineScroller {
  private top = 0;
  private lines = 0;
  private ownScrollTop = 0;
  private heightPx = 0;
  /** Kept in view through resizes, until the user scrolls. */
  private target: Range | null = null;
  private readonly resizes = new ResizeObserver(() => this.settle());
  private readonly listening = new AbortController();

  constructor(
    private readonly element: HTMLElement,
    private readonly onChange: (viewport: Viewport) => void,
  ) {
    const { signal } = this.listening;
    element.addEventListener('scroll', this.followScrollbar, { signal });
    element.addEventListener('wheel', this.followWheel, { signal, passive: false });
    element.addEventListener('keydown', this.followKey, { signal });
    this.resizes.observe(element);
  }

  dispose(): void {
    this.listening.abort();
    this.resizes.disconnect();
  }

  setLines(lines: number): void {
    this.lines = lines;
    this.settle();
  }

  /** Centres lines, counted from 1. If they do not fit, the last one shows. */
  reveal(target: Range | null): void {
    this.target = target;
    this.settle();
  }

  private get rows(): number {
    return this.element.clientHeight / LINE_PX;
  }

  private get lastTop(): number {
    return Math.max(0, this.lines - this.rows);
  }

  private get lastScrollTop(): number {
    return Math.max(1, this.element.scrollHeight - this.element.clientHeight);
  }

  private settle(): void {
    if (this.target) {
      const { from, to } = this.target;
      this.top = Math.round(Math.max((from + to - 1 - this.rows) / 2, to + 1.5 - this.rows));
    }
    this.top = clamp(this.top, 0, this.lastTop);
    this.element.scrollTop = (this.top / (this.lastTop || 1)) * this.lastScrollTop;
    this.ownScrollTop = this.element.scrollTop;
    this.heightPx = this.element.clientHeight;
    this.onChange({ top: this.top, heightPx: this.heightPx });
  }

  private scrollTo(top: number): void {
    this.top = top;
    this.reveal(null);
  }

  private readonly followScrollbar = (): void => {
    const { scrollTop, clientHeight } = this.element;
    // A taller pane near the log's end moves the scrollbar too, which is not the user's scrolling.
    if (scrollTop !== this.ownScrollTop && clientHeight === this.heightPx)
      this.scrollTo((scrollTop / this.lastScrollTop) * this.lastTop);
  };

  private readonly followWheel = (event: WheelEvent): void => {
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
    event.preventDefault();
    this.scrollTo(this.top + event.deltaY / LINE_PX);
  };

  private readonly followKey = (event: KeyboardEvent): void => {
    const page = Math.max(1, Math.floor(this.rows) - 1);
    const by = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    this.scrollTo(this.top + by);
  };
}
