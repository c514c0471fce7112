import { LineChart, ScatterChart } from 'echarts/charts';
import { GridComponent } from 'echarts/components';
import { init, use as register, type EChartsType } from 'echarts/core';
import { CanvasRenderer } from 'echarts/renderers';
import type { Axis } from '../../app/api';
import type { Canvas, Drawing, Frame } from '../../app/chart/drawing';
import { paintInterruptions } from './interruptions';
import { CHART_FONT_FAMILY, CHART_FONT_PX, darkMode, readPalette } from './palette';
import { fractionOn, type Scale } from '../../app/chart/scales';
import { crowdMarkers, LINE_TYPES, seriesOption } from './series-options';

register([LineChart, ScatterChart, GridComponent, CanvasRenderer]);

/** The same for every plot, so that stacked ones line up. */
export const PLOT_MARGIN = { left: 54, right: 12, top: 8, bottom: 20 };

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
