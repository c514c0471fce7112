import type { PanelName } from '../../app/session/manifest';
import { engine } from '../engine/connection';
import { useAnswers, NO_ANSWERS, useResolution, chartBuckets, figuresScope, useShownPanels } from './answers';
import { keepFresh } from './keep-fresh';
import { returnLogToEvent } from './log';
import { pointer } from './pointer';
import { useWorkbench, shownRunKey, visibleRange, runView } from './workbench';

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
