import './chart.css';
import { useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import type { Axis, Missing } from '../../app/api';
import type { ViewName } from '../../app/session/manifest';
import { useAnswers, useResolution, type Answers } from '../state/answers';
import { labelledAxis } from '../state/workbench';
import { MissingNotice } from '../ui/MissingNotice';
import type { Canvas, Drawing, LegendItem } from '../../app/chart/drawing';
import { listenForGestures } from './gestures';
import { Legend } from './Legend';
import { mountPlot } from './mount';
import { PLOT_MARGIN, type Plot } from './plot';

const MOST_BUCKETS = 2048;

type DrawnAnswer = 'charts' | 'regions' | 'counters' | 'pairedCharts' | 'comparison' | 'fleet';

interface ChartProps<Name extends DrawnAnswer> {
  /** The view whose answers are cut to this plot's width. */
  view?: ViewName;
  /** Tells it from other charts, where the view's name does not. */
  name?: string;
  /** The answer that it draws. */
  answer: Name;
  label: string;
  /** Must be stable: a new function mounts a new plot. */
  describe: (answer: NonNullable<Answers[Name]>, canvas: Canvas) => Drawing;
  /** The axis on show, by default. It must be stable too. */
  axisOf?: (answer: NonNullable<Answers[Name]>) => Axis;
  /** Shown before the legend. */
  controls?: ReactNode;
  /** Set where another chart's legend serves. */
  withoutLegend?: boolean;
  /** Shown between the legend and the plot. */
  children?: ReactNode;
}

/** The part of a drawing that React shows. It seldom changes while panning. */
interface Captions {
  legend: LegendItem[];
  emptyText?: string;
  missing?: Missing | null;
}

/** The axis of a chart that does not run over time. */
export function withoutTime(): Axis {
  return { clock: 'order', span: { from: 0, to: 1 }, zoneMinutes: null, lives: [], gaps: [] };
}

export function Chart<Name extends DrawnAnswer>({
  view,
  name = view,
  answer,
  label,
  describe,
  axisOf,
  controls,
  withoutLegend,
  children,
}: ChartProps<Name>): ReactElement {
  const hostRef = useRef<HTMLDivElement>(null);
  const surfaceRef = useRef<HTMLDivElement>(null);
  const [{ legend, emptyText, missing }, setCaptions] = useState<Captions>({ legend: [] });

  useEffect(() => {
    const host = hostRef.current;
    const surface = surfaceRef.current;
    if (!host || !surface) return undefined;
    let shownCaptions = '';

    const draw = (plot: Plot): void => {
      if (view && plot.width > 0) useResolution.setState({ [view]: Math.min(MOST_BUCKETS, plot.width) });
      const charts = useAnswers.getState()[answer];
      const axis = charts && axisOf ? axisOf(charts) : labelledAxis();
      if (!charts || !axis) return;
      plot.draw(axis, (canvas) => describe(charts, canvas));
      if (!plot.shown) return;
      surface.dataset.from = String(plot.shown.drawing.x.from);
      surface.dataset.to = String(plot.shown.drawing.x.to);
      surface.dataset.top = String(plot.shown.drawing.y.to);
      const captions = captionsOf(plot.shown.drawing);
      if (JSON.stringify(captions) === shownCaptions) return;
      shownCaptions = JSON.stringify(captions);
      setCaptions(captions);
    };
    const listen = (plot: Plot, signal: AbortSignal): void => listenForGestures(surface, plot, signal);
    return mountPlot({ host, surface, answer, draw, listen });
  }, [view, answer, describe, axisOf]);
  useEffect(() => (): void => view && useResolution.setState({ [view]: 0 }), [view]);

  return (
    <>
      {!withoutLegend && (
        <div className="chart-bar">
          {controls}
          <Legend items={missing ? [] : legend} />
        </div>
      )}
      {children}
      <div className="chart">
        <div className={missing ? 'plot concealed' : 'plot'}>
          <div className="plot-host" ref={hostRef} />
          <div
            className="plot-surface"
            ref={surfaceRef}
            style={PLOT_MARGIN}
            data-testid={`chart-${name}`}
            role="img"
            aria-label={label}
            tabIndex={0}
          />
          {emptyText && (
            <p className="plot-empty" style={PLOT_MARGIN}>
              <span>{emptyText}</span>
            </p>
          )}
        </div>
        {missing && <MissingNotice missing={missing} />}
      </div>
    </>
  );
}

function captionsOf({ legend, series, emptyText, missing }: Drawing): Captions {
  const items = (legend ?? series ?? []).map(({ name, colour, symbol }) => ({ name, colour, symbol }));
  return { legend: items, emptyText, missing };
}
