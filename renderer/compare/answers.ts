import type { ComparedRun, Comparison, SharedAxis, Sides } from '../../app/api';
import { asAxis, placeCharts, withSameSeries, type Placing } from '../../app/chart/paired';
import { bySide, SIDES } from '../../app/compare/sides';
import { hull, type Range } from '../../app/model/time';
import type { ComparisonView, PauseChartName, SideName } from '../../app/session/manifest';
import { clamp, intersects, shifted } from '../../app/time/ranges';
import { engine } from '../engine/connection';
import { chartBuckets, figuresScope, useAnswers } from '../state/answers';
import { keepFresh } from '../state/keep-fresh';
import { changeComparisonView, runOf, shownAxis, useWorkbench, visibleRange } from '../state/workbench';

/** The pause charts that run over time. Distributions are overlaid instead. */
export const PAIRED_PAUSE_CHARTS: PauseChartName[] = ['pauses', 'heap', 'rates', 'references', 'safepoints'];

export function pairedPauseChart(chosen: PauseChartName = 'pauses'): PauseChartName {
  return PAIRED_PAUSE_CHARTS.includes(chosen) ? chosen : 'pauses';
}

function sharedAxisOf({ axes }: Comparison, { align }: ComparisonView): SharedAxis | null {
  return axes[align] ?? axes.start ?? axes.clock;
}

/** The run that a side's charts show. */
export function shownMember({ sides }: Comparison, { shown }: ComparisonView, side: SideName): ComparedRun {
  return sides[side].find(({ run }) => run === shown[side]) ?? sides[side][0];
}

export function keepComparisonFresh(): void {
  keepFresh('comparison', {
    mode: 'compare',
    question: () => useWorkbench.getState().session?.comparison,
    ask: () => engine().comparison({ retest: false }),
  });
  useAnswers.subscribe(shareAxis);
  useWorkbench.subscribe(shareAxis);

  keepFresh('pairedCharts', {
    mode: 'compare',
    question: () => ({
      range: visibleRange(),
      placings: shownSides()?.map(({ placing }) => placing),
      buckets: chartBuckets(),
      pauseChart: pairedPauseChart(useWorkbench.getState().session?.view.pauseChart),
    }),
    async ask(_, { range, placings, ...rest }) {
      const shared = shownAxis();
      if (!range || !placings || !shared) return null;
      const sides = placings.map(async (placing) => {
        const own = placing && runOf(placing.run)?.axis;
        if (!own) return null;
        const charts = await engine().charts({ run: placing.run, range: shifted(range, placing.origin), ...rest });
        return placeCharts(charts, own, shared, placing);
      });
      return withSameSeries(asSides(await Promise.all(sides)));
    },
  });
  keepFresh('pairedFigures', {
    mode: 'compare',
    settles: true,
    question: () => {
      const { range, scope } = figuresScope();
      const requests = shownSides()?.map(({ member, placing }) => ({
        run: member.run,
        range: range && placing && shownAxis() ? within(shifted(range, placing.origin), placing.span) : member.range,
      }));
      const ofRanges = scope === 'whole run' && requests?.some((request) => request.range);
      return { requests, scope: ofRanges ? ('whole range' as const) : scope };
    },
    ask: async (_, { requests, scope }) =>
      requests ? { ...asSides(await Promise.all(requests.map((request) => engine().figures(request)))), scope } : null,
  });
}

function asSides<Value>(values: Value[]): Sides<Value> {
  return bySide((side) => values[SIDES.indexOf(side)]);
}

function within({ from, to }: Range, bounds: Range): Range {
  return { from: clamp(from, bounds.from, bounds.to), to: clamp(to, bounds.from, bounds.to) };
}

function shownSides(): { member: ComparedRun; placing: Placing | null }[] | null {
  const { comparison } = useAnswers.getState();
  const view = useWorkbench.getState().session?.view.comparison;
  // An answer can be older than the removal of one of its runs.
  if (!comparison || !view || SIDES.some((side) => !runOf(shownMember(comparison, view, side).run))) return null;
  return SIDES.map((side) => {
    const member = shownMember(comparison, view, side);
    const { run, span, warmUp } = member;
    const origin = sharedAxisOf(comparison, view)?.origins[side][comparison.sides[side].indexOf(member)] ?? null;
    return { member, placing: origin === null || !span ? null : { run, origin, span, warmUp } };
  });
}

/** Hands the comparison's axis, cut to the two runs on show, to whatever pans and zooms. */
function shareAxis(): void {
  const { comparison } = useAnswers.getState();
  const { session, sharedAxis } = useWorkbench.getState();
  if (session?.view.mode !== 'compare') return;
  const view = session.view.comparison;
  const placings = shownSides()?.flatMap(({ placing }) => placing ?? []) ?? [];
  const span = hull(placings.map(({ span, origin }) => shifted(span, -origin)));
  const shared = comparison && sharedAxisOf(comparison, view);
  const axis = shared && span && asAxis({ ...shared, span }, runOf(placings[0].run)?.axis?.zoneMinutes ?? null);
  if (JSON.stringify(axis) === JSON.stringify(sharedAxis)) return;
  useWorkbench.setState({ sharedAxis: axis });
  const stranded = span && [view.visible, view.selection].some((range) => range && !intersects(range, span));
  if (stranded) changeComparisonView({ visible: null, selection: null });
}
