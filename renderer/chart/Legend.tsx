import type { ReactElement } from 'react';
import { SYMBOL_PATHS, type LegendItem } from '../../app/chart/drawing';

export function Legend({ items }: { items: LegendItem[] }): ReactElement {
  return (
    <>
      {items.map(({ name, colour, symbol }, index) => (
        <span className="legend-item" key={index} title={name}>
          <SeriesMark symbol={symbol} colour={colour} />
          <span className="truncated">{name}</span>
        </span>
      ))}
    </>
  );
}

export function SeriesMark({ symbol, colour }: Omit<LegendItem, 'name'>): ReactElement {
  return (
    <svg className="series-mark" viewBox="0 0 10 10" aria-hidden>
      <path d={SYMBOL_PATHS[symbol]} style={{ fill: colour }} />
    </svg>
  );
}
