import './flame-graph.css';
import { useState, type CSSProperties, type ReactElement, type ReactNode } from 'react';
import type { FlameGraph as Graph, FlameNode } from '../../../app/api';
import { formatCountOf, formatDuration, formatShare } from '../../../app/format';
import { hideReadout, showReadout } from '../../chart/readout';
import { withoutPackage } from '../../../app/chart/lock-names';
import type { PanelKind } from './panel';

const ROW_PX = 18;
const TALLEST_ROW_PX = 30;
/** Narrower frames are left out until a zoom widens them. */
const LEAST_WIDTH = 0.003;

interface Block {
  node: FlameNode;
  /** The names from the outermost frame to this one, which stay true when the range changes. */
  path: string[];
  /** Shares of the graph's width. */
  left: number;
  width: number;
}

export const flameGraphPanel: PanelKind<Graph> = {
  label: 'Flame graph',
  show: (graph, { controls }) => ({ shape: 'wide', body: <FlameGraph graph={graph} controls={controls} /> }),
};

function FlameGraph({ graph: { unit, root }, controls }: { graph: Graph; controls: ReactNode }): ReactElement {
  const [zoom, setZoom] = useState<string[]>([]);
  const trunk = follow(root, zoom);
  const blocks = [...trunk, ...branchesOf(trunk[trunk.length - 1])];
  const rows = blocks.reduce((most, { path }) => Math.max(most, path.length + 1), 0);
  const amountOf = (value: number): string => (unit === 'ms' ? formatDuration(value) : formatCountOf(value, 'sample'));

  function describe({ name, value, isLock }: FlameNode, x: number, y: number): void {
    const rows = [
      { label: unit === 'ms' ? 'Waited' : 'Seen waiting', value: amountOf(value) },
      { label: 'Of all waiting', value: formatShare(value / root.value) },
    ];
    showReadout({ title: isLock ? `Lock: ${name}` : name || 'All waiting', rows }, x, y);
  }

  return (
    <div className="panel">
      <div className="chart-bar">
        {controls}
        <span className="panel-hint">Callers below, the lock on top. Click to zoom.</span>
        {trunk.length > 1 && (
          <button className="link panel-hint pushed" onClick={() => setZoom([])}>
            Reset zoom
          </button>
        )}
      </div>
      {root.value > 0 ? (
        <div className="flames" role="group" aria-label="Flame graph" onPointerLeave={hideReadout} onBlur={hideReadout}>
          <div style={{ minHeight: rows * ROW_PX, maxHeight: rows * TALLEST_ROW_PX }} ref={showHeaviest}>
            {blocks.map((block) => {
              const { node, path } = block;
              const label = path.length === 0 ? 'All waiting' : withoutPackage(node.name);
              return (
                <button
                  key={path.join('\n') + String(node.isLock)}
                  className={node.isLock ? 'lock' : path.length < trunk.length - 1 ? 'trunk' : undefined}
                  style={placeOf(block, rows)}
                  aria-label={`${label}, ${amountOf(node.value)}`}
                  // Every frame can be reached by zooming, without a thousand tab stops.
                  tabIndex={node.isLock || path.length <= trunk.length ? 0 : -1}
                  onClick={() => setZoom(path)}
                  onPointerMove={({ clientX, clientY }) => describe(node, clientX, clientY)}
                  onFocus={({ target }) => {
                    const { left, bottom } = target.getBoundingClientRect();
                    describe(node, left, bottom);
                  }}
                >
                  {label} {(node.isLock || path.length === 0) && <span>{amountOf(node.value)}</span>}
                </button>
              );
            })}
          </div>
        </div>
      ) : (
        <p className="panel-empty">No waits with a stack in this range</p>
      )}
    </div>
  );
}

function placeOf({ path, left, width }: Block, rows: number): CSSProperties {
  const percent = (share: number): string => `${share * 100}%`;
  return { left: percent(left), width: percent(width), bottom: percent(path.length / rows), height: percent(1 / rows) };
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

/** Deep stacks scroll, and the first lock is at the tip of the heaviest. */
function showHeaviest(graph: HTMLElement | null): () => void {
  const lock = graph?.querySelector<HTMLElement>('.lock');
  if (lock) graph?.parentElement?.scrollTo({ top: lock.offsetTop - 2 * ROW_PX });
  return hideReadout;
}
