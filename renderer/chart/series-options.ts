import { SYMBOL_PATHS, type Drawing, type Series, type SymbolName } from '../../app/chart/drawing';
import { fractionOn } from '../../app/chart/scales';

export const LINE_TYPES: Partial<Record<SymbolName, 'solid' | 'dashed' | 'dotted'>> = {
  line: 'solid',
  dashes: 'dashed',
  dots: 'dotted',
};
/** ECharts' fast `large` mode draws only its own symbols. */
const BUILT_IN_SYMBOLS: Partial<Record<SymbolName, string>> = {
  circle: 'circle',
  triangle: 'triangle',
  square: 'rect',
  diamond: 'diamond',
};
const CROWD = 300;
const MARKERS_IN_A_CROWD = 24;
export function seriesOption(series: Series, index: number, { x, y }: Drawing): object {
  const lineType = LINE_TYPES[series.symbol];
  const count = series.points.length / 2;
  const common = {
    id: `${lineType ?? series.symbol}-${index}`,
    data: series.points.map((value, at) => fractionOn(at % 2 === 0 ? x : y, value)),
    dimensions: ['x', 'y'],
    silent: true,
    progressive: 0,
    itemStyle: { color: series.colour, opacity: !lineType && count > CROWD ? 0.55 : 0.9 },
  };
  if (lineType) {
    const few = count <= 40;
    const lineStyle = { type: lineType, width: few ? 1.5 : 1 };
    return { ...common, type: 'line', showSymbol: few, symbol: 'circle', symbolSize: 4, lineStyle };
  }
  const builtIn = BUILT_IN_SYMBOLS[series.symbol];
  const crowded = count > CROWD;
  return {
    ...common,
    type: 'scatter',
    id: `${common.id}-${crowded}`,
    large: crowded || builtIn !== undefined,
    largeThreshold: 0,
    symbol: builtIn ?? (crowded ? 'rect' : `path://${SYMBOL_PATHS[series.symbol]}`),
    // Under 4 px ECharts draws plain squares, which is what makes crowds fast.
    symbolSize: crowded ? 3 : count > 150 ? 5 : count > 40 ? 6.5 : 8,
    // Rare kinds lie over the common ones.
    z: count <= 150 ? 3 : 2,
  };
}
/** A crowd's dots are too small for shapes, so the highest of each stretch is drawn again in full. */
export function crowdMarkers(
  { points, symbol, colour }: Series,
  index: number,
  { x, y }: Drawing,
  outline: string,
): object[] {
  if (LINE_TYPES[symbol] || points.length / 2 <= CROWD) return [];
  const data = Array.from({ length: MARKERS_IN_A_CROWD }, (_, marker) => {
    const [from, to] = [marker, marker + 1].map(
      (edge) => 2 * Math.floor((edge * points.length) / 2 / MARKERS_IN_A_CROWD),
    );
    let at = from;
    for (let other = from; other < to; other += 2) if (points[other + 1] > points[at + 1]) at = other;
    return [fractionOn(x, points[at]), fractionOn(y, points[at + 1])];
  });
  const itemStyle = { color: colour, opacity: 1, borderColor: outline, borderWidth: 1 };
  const shape = { symbol: `path://${SYMBOL_PATHS[symbol]}`, symbolSize: 8 };
  return [{ id: `markers-${index}`, type: 'scatter', data, silent: true, itemStyle, z: 3, ...shape }];
}
