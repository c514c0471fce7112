import { create } from 'zustand';
import type { Charts, Comparison, EventDetail, Figures, Fleet, Overview, Panels, Sides } from '../../app/api';
import type { PairedCharts } from '../../app/chart/paired';
import type { Range } from '../../app/model/time';
import type { PanelName, View } from '../../app/session/manifest';
import { engine } from '../engine/connection';
import { latestOnly } from '../engine/latest';
import { returnLogToEvent } from './log';
import { pointer } from './pointer';
import { runView, shownMode, shownRun, shownRunKey, useWorkbench, visibleRange } from './workbench';

export type Scope = 'selection' | 'visible range' | 'whole run';
/** A side of a comparison can be a range of its run. */
export type SideScope = Scope | 'whole range';

/** What the engine last said about what is on show. Each answer carries its own scope, so a label never runs ahead. */
export interface Answers extends Partial<Panels> {
  overview: Overview | null;
  charts: Charts | null;
  figures: (Figures & { scope: Scope }) | null;
  /** The picked event or, with a scope, the longest one there. */
  event: { detail: EventDetail | null; longestOf: Scope | null } | null;
  comparison: Comparison | null;
  /** Of the run that each side shows. */
  pairedCharts: PairedCharts | null;
  pairedFigures: (Sides<Figures> & { scope: SideScope }) | null;
  fleet: Fleet | null;
}

const NO_ANSWERS: Answers = {
  overview: null,
  charts: null,
  figures: null,
  event: null,
  comparison: null,
  pairedCharts: null,
  pairedFigures: null,
  fleet: null,
};

export const useAnswers = create<Answers>(() => NO_ANSWERS);

/** How many buckets each plot has room for. Zero for a view without one. */
export const useResolution = create(() => ({ locks: 0, pauses: 0, queues: 0, overview: 400 }));

/** Only the panels on show are asked for. */
export const useShownPanels = create<Record<PanelName, boolean>>(() => ({
  flameGraph: false,
  threadDumps: false,
  cacheLines: false,
  counters: false,
  regions: false,
  functions: false,
}));

/** Until a plot knows its width. */
const USUAL_BUCKETS = 400;

/** Figures wait for a pan or zoom to rest, which leaves the engine to the charts. */
const SETTLE_MS = 50;
/** A change after this long is a single step, or the first of many, and is answered at once. */
const RESTED_MS = 250;
/** The rest between answers while a file is read, which leaves the engine to the reading. */
const READING_REST_MS = 250;

export function keepAnswersFresh(): void {
  useWorkbench.subscribe((state, before) => {
    if (shownRunKey(state) === shownRunKey(before)) return;
    const { comparison, pairedCharts, pairedFigures, fleet } = useAnswers.getState();
    const ofSession = state.session?.id === before.session?.id && { comparison, pairedCharts, pairedFigures, fleet };
    useAnswers.setState({ ...NO_ANSWERS, ...ofSession }, true);
    pointer.setState({ time: null, draft: null });
    returnLogToEvent();
  });

  keepFresh('overview', {
    question: () => ({ buckets: useResolution.getState().overview }),
    ask: (run, question) => engine().overview({ run, ...question }),
  });
  keepFresh('charts', {
    question: () => ({
      range: visibleRange(),
      buckets: chartBuckets(),
      pauseChart: useWorkbench.getState().session?.view.pauseChart ?? 'pauses',
    }),
    ask: async (run, { range, ...rest }) => range && engine().charts({ run, range, ...rest }),
  });
  keepFresh('figures', {
    settles: true,
    question: figuresScope,
    ask: async (run, { range, scope }) => ({ ...(await engine().figures({ run, range })), scope }),
  });
  keepFresh('event', {
    settles: true,
    question: () => ({ ref: runView().event, ...figuresScope() }),
    ask: async (run, { ref, range, scope }) => {
      const picked = ref && (await engine().event({ run, ref }));
      if (picked) return { detail: picked, longestOf: null };
      return { detail: await engine().longestEvent({ run, range }), longestOf: scope };
    },
  });
  for (const name of Object.keys(useShownPanels.getState()) as PanelName[]) keepPanelFresh(name);
}

/** One answer serves all three charts, so it suits the widest. */
export function chartBuckets(): number {
  const { locks, pauses, queues } = useResolution.getState();
  return Math.max(locks, pauses, queues) || USUAL_BUCKETS;
}

function keepPanelFresh(name: PanelName): void {
  const overTime = name === 'regions' || name === 'counters';
  const ignoresRange = name === 'functions' || name === 'cacheLines';
  keepFresh(name, {
    settles: !overTime,
    question: () =>
      useShownPanels.getState()[name] && {
        range: ignoresRange ? null : figuresScope().range,
        visible: overTime ? visibleRange() : null,
        buckets: overTime ? chartBuckets() : 1,
      },
    ask: async (run, question) => (question ? (await engine().panel({ run, name, ...question }))[name] : undefined),
  });
}

export function figuresScope(): { range: Range | null; scope: Scope } {
  const { selection, visible } = runView();
  if (selection) return { range: selection, scope: 'selection' };
  return { range: visible, scope: visible ? 'visible range' : 'whole run' };
}

interface Query<Question, Answer> {
  /** It is asked only in this mode. By default, that of one run. */
  mode?: View['mode'];
  settles?: boolean;
  question(): Question;
  ask(run: string, question: Question): Promise<Answer>;
}

/** Asks again whenever the question or the evidence changes. */
export function keepFresh<Name extends keyof Answers, Question>(
  name: Name,
  query: Query<Question, Answers[Name]>,
): void {
  const enqueue = latestOnly();
  let asked = { evidence: '', question: '' };
  let settling: number | undefined;
  let changedAt = -Infinity;
  const { mode = 'run' } = query;
  const subject = (): string | undefined => (mode === 'run' ? shownRunKey() : useWorkbench.getState().session?.id);
  // Many runs are judged once all are read.
  const isDue = (): boolean => shownMode() === mode && (mode === 'run' || !useWorkbench.getState().task);

  async function refresh(): Promise<void> {
    const run = shownRun();
    const askedOf = subject();
    if (!isDue()) asked = { evidence: '', question: '' };
    if (!run || !isDue()) return;
    try {
      const answer = await query.ask(run.id, query.question());
      if (askedOf === subject()) useAnswers.setState({ [name]: answer });
    } catch (error) {
      if (askedOf === subject()) throw error;
    }
    if (useWorkbench.getState().task) await restWhileReading();
  }

  function check(): void {
    if (!isDue()) return;
    const { engines, session } = useWorkbench.getState();
    const revisions = mode === 'run' ? shownRun()?.revision : session?.runs.map((run) => run.revision).join();
    const evidence = `${engines}/${subject()}/${revisions}`;
    const question = JSON.stringify(query.question());
    if (evidence === asked.evidence && question === asked.question) return;
    clearTimeout(settling);
    const isMoving = evidence === asked.evidence && performance.now() - changedAt < RESTED_MS;
    changedAt = performance.now();
    if (query.settles && isMoving) settling = window.setTimeout(() => enqueue(refresh), SETTLE_MS);
    else enqueue(refresh);
    asked = { evidence, question };
  }

  useWorkbench.subscribe(check);
  useResolution.subscribe(check);
  useShownPanels.subscribe(check);
  if (mode === 'compare') useAnswers.subscribe(check);
}

function restWhileReading(): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(wake, READING_REST_MS);
    const unsubscribe = useWorkbench.subscribe(({ task }) => {
      if (!task) wake();
    });
    function wake(): void {
      clearTimeout(timer);
      unsubscribe();
      resolve();
    }
  });
}
