import { LineChart, ScatterChart } from 'echarts/charts';
import { GridComponent } from 'echarts/components';
import { init, use as register, type EChartsType } from 'echarts/core';
import { CanvasRenderer } from 'echarts/renderers';
import type { Axis } from '../../app/api';
import {
  SYMBOL_PATHS,
  type Canvas,
  type Drawing,
  type Frame,
  type Series,
  type SymbolName,
} from '../../app/chart/drawing';
import { paintInterruptions } from './interruptions';
import { CHART_FONT_FAMILY, CHART_FONT_PX, darkMode, readPalette } from './palette';
import { fractionOn, type Scale } from '../../app/chart/scales';

register([LineChart, ScatterChart, GridComponent, CanvasRenderer]);

/** The same for every plot, so that stacked ones line up. */
export const PLOT_MARGIN = { left: 54, right: 12, top: 8, bottom: 20 };

const LINE_TYPES: Partial<Record<SymbolName, 'solid' | 'dashed' | 'dotted'>> = {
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

/** ECharts for axes, dots and lines, under a plain canvas for dense marks. */
export class Plot {
  /** What was last drawn. */
  shown: { drawing: Drawing; frame: Frame } | null = null;
  private readonly echarts: EChartsType;
  private readonly marks = document.createElement('canvas');
  private readonly resizes: ResizeObserver;
  private palette = readPalette();
  private size = { width: 0, height: 0 };

  /** `redraw` is called when the size or the theme has changed, and for the first drawing. */
  constructor(
    private readonly host: HTMLElement,
    private readonly redraw: () => void,
  ) {
    this.echarts = init(host, null, { width: 1, height: 1 });
    this.marks.className = 'plot-marks';
    host.append(this.marks);
    this.resizes = new ResizeObserver(this.resize);
    this.resizes.observe(host);
    darkMode.addEventListener('change', this.retheme);
  }

  get width(): number {
    return this.size.width;
  }

  dispose(): void {
    darkMode.removeEventListener('change', this.retheme);
    this.resizes.disconnect();
    this.marks.remove();
    this.echarts.dispose();
  }

  draw(axis: Axis, describe: (canvas: Canvas) => Drawing): void {
    const { width, height } = this.size;
    if (width <= 0 || height <= 0) return;
    const canvas = { width, height, palette: this.palette, axis };
    const drawing = describe(canvas);
    const frame: Frame = {
      ...canvas,
      x: (value) => fractionOn(drawing.x, value) * width,
      y: (value) => (1 - fractionOn(drawing.y, value)) * height,
    };
    this.shown = { drawing, frame };
    this.echarts.setOption(
      {
        animation: false,
        grid: { ...PLOT_MARGIN, outerBoundsMode: 'none' },
        xAxis: this.axisOption(drawing.x, true),
        yAxis: this.axisOption(drawing.y, false),
        // An empty series in `large` mode throws inside ECharts, which then draws nothing more.
        series: (drawing.series ?? []).flatMap((series, index) =>
          series.points.length > 0
            ? [seriesOption(series, index, drawing), ...crowdMarkers(series, index, drawing, this.palette.panel)]
            : [],
        ),
      },
      { replaceMerge: 'series', silent: true },
    );
    this.paintMarks(drawing, frame);
  }

  private paintMarks(drawing: Drawing, frame: Frame): void {
    const context = this.marks.getContext('2d');
    if (!context) return;
    context.reset();
    context.scale(this.marks.width / frame.width, this.marks.height / frame.height);
    context.save();
    drawing.paint?.(context, frame, ({ pixels, columns, rows }, top = 0) => {
      const picture = new OffscreenCanvas(columns, rows);
      picture.getContext('2d')?.putImageData(new ImageData(pixels, columns, rows), 0, 0);
      context.imageSmoothingEnabled = frame.height - top < rows;
      context.drawImage(picture, 0, top, frame.width, frame.height - top);
    });
    context.restore();
    const dots = drawing.series?.filter(({ symbol }) => !LINE_TYPES[symbol]) ?? [];
    if (drawing.overTime) paintInterruptions(context, frame, dots);
  }

  /** Both axes run from 0 to 1, so ECharts and the marks share one scale, whatever its kind. */
  private axisOption(scale: Scale, horizontal: boolean): object {
    const places = scale.ticks.map((tick) => fractionOn(scale, tick.value));
    const labelAt = (place: number): string =>
      scale.ticks[places.findIndex((other) => Math.abs(other - place) < 1e-6)]?.label ?? '';
    const lineStyle = { color: this.palette.grid };
    return {
      type: 'value',
      min: 0,
      max: 1,
      silent: true,
      axisLine: { show: horizontal, onZero: false, lineStyle },
      axisTick: { show: horizontal, length: 3, customValues: places, lineStyle },
      splitLine: { show: scale.gridLines === true, lineStyle },
      axisLabel: {
        customValues: places,
        formatter: labelAt,
        showMinLabel: true,
        showMaxLabel: true,
        margin: 6,
        color: this.palette.muted,
        fontFamily: CHART_FONT_FAMILY,
        fontSize: CHART_FONT_PX,
      },
    };
  }

  private readonly resize = (): void => {
    const { clientWidth, clientHeight } = this.host;
    const width = clientWidth - PLOT_MARGIN.left - PLOT_MARGIN.right;
    const height = clientHeight - PLOT_MARGIN.top - PLOT_MARGIN.bottom;
    this.size = { width, height };
    if (width <= 0 || height <= 0) return;
    this.echarts.resize({ width: clientWidth, height: clientHeight });
    this.marks.width = Math.round(width * devicePixelRatio);
    this.marks.height = Math.round(height * devicePixelRatio);
    const { left, top } = PLOT_MARGIN;
    this.marks.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
    this.redraw();
  };

  private readonly retheme = (): void => {
    this.palette = readPalette();
    this.redraw();
  };
}

function seriesOption(series: Series, index: number, { x, y }: Drawing): object {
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
function crowdMarkers({ points, symbol, colour }: Series, index: number, { x, y }: Drawing, outline: string): object[] {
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
