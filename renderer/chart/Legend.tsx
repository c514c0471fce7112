import type { ReactElement } from 'react';
import { SYMBOL_PATHS, type LegendItem } from '../../app/chart/drawing';

export function Legend({ items }: { items: LegendItem[] }): ReactElement {
  return (
    <>
      {items.map(({ name, colour, symbol }, index) => (
        <span className="legend-item" key={index} title={name}>
          <svg viewBox="0 0 10 10" aria-hidden>
            <path d={SYMBOL_PATHS[symbol]} fill={colour} />
          </svg>
          <span className="truncated">{name}</span>
        </span>
      ))}
    </>
  );
}
