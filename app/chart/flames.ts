import type { FlameGraph, FlameNode } from '../api';
import { formatCountOf, formatDuration } from '../format';

/** Narrower frames are left out until a zoom widens them. */
const LEAST_WIDTH = 0.003;

export interface Block {
  node: FlameNode;
  /** The names from the outermost frame to this one, which stay true when the range changes. */
  path: string[];
  /** Shares of the graph's width. */
  left: number;
  width: number;
}

export function formatWaiting(value: number, unit: FlameGraph['unit']): string {
  return unit === 'ms' ? formatDuration(value) : formatCountOf(value, 'sample');
}

/** The frames to draw, zoomed to the one that `zoom` leads to. `trunk` has those that are as wide as the graph by that. */
export function layOutFlames(root: FlameNode, zoom: string[] = []): { trunk: Block[]; blocks: Block[]; rows: number } {
  const trunk = follow(root, zoom);
  const blocks = [...trunk, ...branchesOf(trunk[trunk.length - 1])];
  return { trunk, blocks, rows: blocks.reduce((most, { path }) => Math.max(most, path.length + 1), 0) };
}

/** The root and the frames that lead to the zoomed one, as far as they still exist. */
function follow(root: FlameNode, names: string[]): Block[] {
  const trunk: Block[] = [{ node: root, path: [], left: 0, width: 1 }];
  for (const name of names) {
    const { node, path } = trunk[trunk.length - 1];
    const child = node.children.find((candidate) => candidate.name === name);
    if (!child) break;
    trunk.push({ node: child, path: [...path, name], left: 0, width: 1 });
  }
  return trunk;
}

function branchesOf(parent: Block, blocks: Block[] = []): Block[] {
  let { left } = parent;
  for (const node of parent.node.children) {
    const width = (parent.width * node.value) / parent.node.value;
    if (!(width >= LEAST_WIDTH)) break;
    const block = { node, path: [...parent.path, node.name], left, width };
    blocks.push(block);
    branchesOf(block, blocks);
    left += width;
  }
  return blocks;
}
