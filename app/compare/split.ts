import { mean } from 'simple-statistics';
import { entryOf } from '../maps';
import { seededRandom } from './random';

export const LEAST_NODES = 8;
const LEAST_GROUP = 2;
/** Groups, or a lone node and its neighbour, are at least this far apart. */
const LEAST_GAP = Math.log(1.2);
const SIMULATIONS = 2000;
const LEVEL = 0.01;

export interface Point {
  node: number;
  /** The logarithm of its value. */
  log: number;
}

export interface Split {
  /** The lower first. */
  groups: [Point[], Point[]] | null;
  outliers: Point[];
}

/** Whether points fall into two groups, and which lie alone. */
export function splitOf(points: readonly Point[]): Split {
  const sorted = points.toSorted((a, b) => a.log - b.log);
  let rest = sorted;
  for (let lone; rest.length >= LEAST_NODES && (lone = loneEnd(rest));) rest = rest.filter((point) => point !== lone);

  // A node beyond one of two groups hides in the width of both, and spoils the cut.
  const ends = [rest[0], rest[rest.length - 1]];
  for (const aside of [ends, ends.slice(0, 1), ends.slice(1), []]) {
    const kept = rest.filter((point) => !aside.includes(point));
    const groups = sorted.length >= LEAST_NODES ? groupsOf(kept) : null;
    const standsApart = (point: Point): boolean =>
      groups !== null && (point === ends[0] ? isApart(point, groups[0]) : isApart(point, groups[1].toReversed()));
    if (groups && aside.every(standsApart))
      return { groups, outliers: sorted.filter((point) => !kept.includes(point)) };
  }
  return { groups: null, outliers: sorted.filter((point) => !rest.includes(point)) };
}

/** The opposite end does not count towards the width of the rest, so that two lone nodes do not hide each other. */
function loneEnd(sorted: readonly Point[]): Point | undefined {
  const middle = sorted.slice(1, -1);
  if (isApart(sorted[0], middle)) return sorted[0];
  return isApart(sorted[sorted.length - 1], middle.toReversed()) ? sorted[sorted.length - 1] : undefined;
}

/** Whether a point is further from the others, which are given nearest first, than they are wide (Dixon's ratio). */
function isApart({ log }: Point, others: readonly Point[]): boolean {
  const width = Math.abs(others[0].log - others[others.length - 1].log);
  // A few points can lie close by chance.
  return Math.abs(log - others[0].log) >= Math.max(LEAST_GAP, width * (1 + 12 / others.length));
}

function groupsOf(sorted: readonly Point[]): Split['groups'] {
  if (sorted.length < LEAST_NODES - 1) return null;
  const logs = sorted.map(({ log }) => log);
  const { at, index } = bestCut(logs);
  const areApart = mean(logs.slice(at)) - mean(logs.slice(0, at)) >= LEAST_GAP;
  return areApart && index < cutOffFor(logs.length) ? [sorted.slice(0, at), sorted.slice(at)] : null;
}

/** The cut with the lowest index: the sum of squares within the two groups, over that of all. */
function bestCut(sorted: readonly number[]): { at: number; index: number } {
  const { length } = sorted;
  const centre = mean([...sorted]);
  const total = sorted.reduce((sum, value) => sum + (value - centre) ** 2, 0);
  const best = { at: LEAST_GROUP, between: 0 };
  for (let at = 1, below = 0; at <= length - LEAST_GROUP; at++) {
    below += sorted[at - 1] - centre;
    const between = (below ** 2 * length) / (at * (length - at));
    if (at >= LEAST_GROUP && between > best.between) Object.assign(best, { at, between });
  }
  return { at: best.at, index: 1 - best.between / total };
}

const cutOffs = new Map<number, number>();

/** The index that 1 in 100 evenly spread fleets fall under. Against Gaussian fleets, even ones would count as split. */
export function cutOffFor(nodes: number): number {
  return entryOf(cutOffs, nodes, () => {
    const random = seededRandom();
    const indices = Float64Array.from({ length: SIMULATIONS }, () => {
      // Exponential steps give a uniform sample in order.
      let value = 0;
      return bestCut(Array.from({ length: nodes }, () => (value -= Math.log(1 - random())))).index;
    });
    return indices.sort()[SIMULATIONS * LEVEL];
  });
}
