import { ALL_LOCKS } from '../../../model/lock-windows';
import type { Row } from './printout';

const HEADING = /^\s*(?:information|summated stats):$/;
const FIGURE =
  /^\s*(#locks|duration|#tries|#colls|wait time|percent of duration) : (\d+)(?: us \( ?[\d.]+ s\)|\.\d+ %)?$/;

/** The totals that `lcnt:information` prints. */
export class Information {
  private figures: Map<string, number> | null = null;

  /** Gives the row at the line that completes it, and otherwise whether the line is one of these. */
  read(text: string): Row | boolean {
    if (HEADING.test(text)) {
      if (text.endsWith('information:')) this.figures = new Map();
      return this.figures !== null;
    }
    const { figures } = this;
    const figure = figures && FIGURE.exec(text);
    if (!figures || !figure) return false;
    figures.set(figure[1], Number(figure[2]));
    if (figure[1] !== 'wait time' || !text.endsWith(')')) return true;

    const [windowUs, tries, collisions] = ['duration', '#tries', '#colls'].map((name) => figures.get(name) ?? NaN);
    const window = { ms: windowUs / 1000, errorMs: windowUs > 0 ? 0 : Infinity };
    const waitMs = Number(figure[2]) / 1000;
    return { name: ALL_LOCKS, id: '', site: '', printedId: 'all', tries, collisions, waitMs, window };
  }
}
