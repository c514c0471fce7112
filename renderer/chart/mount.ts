import { useAnswers, type Answers } from '../state/answers';
import { pointer } from '../state/pointer';
import { useWorkbench } from '../state/workbench';
import { Guides } from './guides';
import { Plot } from './plot';

interface Mounting {
  host: HTMLElement;
  surface: HTMLElement;
  /** The answer that the plot shows. */
  answer: keyof Answers;
  testIdPrefix?: string;
  draw(plot: Plot): void;
  /** Adds listeners, which the signal removes. */
  listen(plot: Plot, signal: AbortSignal): void;
}

/** Keeps a plot and its guides up to date, outside React. Returns what undoes it. */
export function mountPlot(mounting: Mounting): () => void {
  const mounted = new AbortController();
  const plot = new Plot(mounting.host, redraw);
  const guides = new Guides(mounting.surface, plot, mounting.testIdPrefix);
  let pendingFrame: number | null = null;

  function redraw(): void {
    mounting.draw(plot);
    guides.update();
  }
  function redrawSoon(): void {
    pendingFrame ??= requestAnimationFrame(() => {
      pendingFrame = null;
      redraw();
    });
  }

  const subscriptions = [
    pointer.subscribe(guides.update),
    useAnswers.subscribe((answers, before) => {
      if (answers[mounting.answer] !== before[mounting.answer]) redrawSoon();
      else guides.update();
    }),
    useWorkbench.subscribe(({ session }, before) => {
      if (session?.view.axis !== before.session?.view.axis) redrawSoon();
      else if (session?.view !== before.session?.view) guides.update();
    }),
  ];
  mounting.listen(plot, mounted.signal);

  return () => {
    if (pendingFrame !== null) cancelAnimationFrame(pendingFrame);
    for (const unsubscribe of subscriptions) unsubscribe();
    mounted.abort();
    guides.dispose();
    plot.dispose();
  };
}
