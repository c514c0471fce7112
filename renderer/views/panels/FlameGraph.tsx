import './flame-graph.css';
import { useState, type CSSProperties, type ReactElement, type ReactNode } from 'react';
import type { FlameGraph as Graph, FlameNode } from '../../../app/api';
import { formatWaiting, layOutFlames, type Block } from '../../../app/chart/flames';
import { formatShare } from '../../../app/format';
import { hideReadout, showReadout } from '../../chart/readout';
import { withoutPackage } from '../../../app/chart/lock-names';
import type { PanelKind } from './panel';

const ROW_PX = 18;
const TALLEST_ROW_PX = 30;

export const flameGraphPanel: PanelKind<Graph> = {
  label: 'Flame graph',
  show: (graph, { controls }) => ({ shape: 'wide', body: <FlameGraph graph={graph} controls={controls} /> }),
};

function FlameGraph({ graph: { unit, root }, controls }: { graph: Graph; controls: ReactNode }): ReactElement {
  const [zoom, setZoom] = useState<string[]>([]);
  const { trunk, blocks, rows } = layOutFlames(root, zoom);
  const amountOf = (value: number): string => formatWaiting(value, unit);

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

/** Deep stacks scroll, and the first lock is at the tip of the heaviest. */
function showHeaviest(graph: HTMLElement | null): () => void {
  const lock = graph?.querySelector<HTMLElement>('.lock');
  if (lock) graph?.parentElement?.scrollTo({ top: lock.offsetTop - 2 * ROW_PX });
  return hideReadout;
}
