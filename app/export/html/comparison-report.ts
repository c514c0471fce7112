import type { ComparedRun, Comparison, Distribution, Sides } from '../../api';
import { describeLanes } from '../../chart/lanes';
import { describeOverlaidHistogram, describeOverlaidPercentiles } from '../../chart/overlaid';
import {
  asAxis,
  describeSide,
  placeCharts,
  withSameSeries,
  type DescribeSide,
  type SideCharts,
} from '../../chart/paired';
import { describePauseChart } from '../../chart/pauses';
import { describeSchedulers } from '../../chart/schedulers';
import { SIDE_STYLES } from '../../chart/side-styles';
import { describeWaiting } from '../../chart/waiting';
import { bySide, SIDES } from '../../compare/sides';
import { formatCount, formatCountOf } from '../../format';
import type { Run } from '../../model/run';
import { axisOf } from '../../queries/describe';
import { figuresOf } from '../../queries/figures';
import type { ComparisonView, Note, SideName } from '../../session/manifest';
import { formatMoment, formatRange } from '../../time/labels';
import { shifted } from '../../time/ranges';
import { lineOf, ranking } from '../outline/blocks';
import { chart, HALF, palette } from './chart';
import { metricTable } from './differences';
import { incidents, stalledTime } from './findings';
import { html, type Content, type Markup } from './markup';
import { blocks, columns, heading, prose, section, table } from './page';
import { chartsForReport, laneHeight, noteSection, type ShownNote } from './run-report';

export interface ComparisonExcerpt {
  name: string;
  comparison: Comparison;
  runOf: (id: string) => Run;
  /** Which run of each side is charted, and how they are aligned. */
  view: Pick<ComparisonView, 'align' | 'shown'>;
  notes: readonly Note[];
}

const MOST_DISTRIBUTIONS = 3;

export function comparisonReport(excerpt: ComparisonExcerpt): Content {
  const { name, comparison, runOf, view } = excerpt;
  const { sides, verdict, headline, caveats, differences, distributions } = comparison;
  const shown = bySide((side) => sides[side].find(({ run }) => run === view.shown[side]) ?? sides[side][0]);
  const figures = bySide((side) => figuresOf(runOf(shown[side].run), shown[side].range));
  const paired = (content: (side: SideName) => Content): Content =>
    columns(SIDES.map((side) => html`<div>${sideHeading(side, shown[side].name)}${content(side)}</div>`));
  const ofOneRun = SIDES.some((side) => sides[side].length > 1) && html`<p class="muted">Of one run of each side.</p>`;
  const stalled = bySide((side) => stalledTime(figures[side].stalled));
  const charts = timeCharts(excerpt, shown);
  const overlaid = distributions.slice(0, MOST_DISTRIBUTIONS).map(distributionCharts);
  const differing = differences.map(({ label, baseline, candidate }) => [label, baseline, candidate]);

  return [
    heading('Comparison', name, []),
    html`<section>
      <article class="${verdict}">
        <h2 class="headline"><span class="badge">${verdict}</span> ${headline}</h2>
        ${caveats.map((caveat) => html`<p class="muted">${prose(caveat)}</p>`)}
      </article>
      ${columns(SIDES.map((side) => members(side, excerpt)))}
    </section>`,
    noteSection(shownNotes(excerpt)),
    comparison.metrics.length > 0 && section('Differences', metricTable(comparison)),
    differing.length > 0 &&
      section(
        'What else differs',
        table({ header: ['Setting or load', 'Baseline', 'Candidate'], rows: differing, textColumns: 3, more: 0 }),
      ),
    overlaid.length > 0 && section('Distributions', columns(overlaid)),
    charts && section('Over time, on equal scales', [ofOneRun, charts]),
    SIDES.some((side) => stalled[side].length > 0) &&
      section('Where the stalled time went', [ofOneRun, paired((side) => stalled[side])]),
    section('Findings', [
      ofOneRun,
      paired((side) => incidents(figures[side].findings, axisOf(runOf(shown[side].run)))),
    ]),
  ];
}

function sideHeading(side: SideName, detail: string): Markup {
  const { label, series } = SIDE_STYLES[side];
  return html`<h3>
    <i class="swatch" style="background:${palette.series(series)}"></i>${label} <span class="muted">${detail}</span>
  </h3>`;
}

function members(side: SideName, { comparison, runOf }: ComparisonExcerpt): Markup {
  const runs = comparison.sides[side];
  const rows = runs.map(({ name, description, run, range }) => {
    const axis = axisOf(runOf(run));
    return [name, lineOf(description, axis && range && formatRange(axis, range)).join()];
  });
  return html`<div>
    ${sideHeading(side, formatCountOf(runs.length, 'run'))}${blocks(ranking(['Run', 'VM'], rows, 2), null)}
  </div>`;
}

function shownNotes({ comparison, runOf, notes }: ComparisonExcerpt): ShownNote[] {
  const runs = SIDES.flatMap((side) => comparison.sides[side]);
  return notes.flatMap(({ run, time, text }) => {
    if (run === null) return { label: '', text };
    const member = runs.find((member) => member.run === run);
    const axis = member && axisOf(runOf(run));
    return member ? { label: lineOf(member.name, axis && time !== null && formatMoment(axis, time)).join(), text } : [];
  });
}

function distributionCharts(distribution: Distribution): Content {
  const { name, counts } = distribution;
  const shared = {
    axis: asAxis({ clock: 'order', span: { from: 0, to: 1 }, origins: bySide(() => []) }, null),
    width: HALF,
    height: 130,
  };
  return [
    chart(
      { ...shared, title: `${name}: ${formatCount(counts.baseline)} against ${formatCount(counts.candidate)}` },
      (canvas) => describeOverlaidHistogram(distribution, canvas),
    ),
    chart({ ...shared, title: 'Percentiles' }, (canvas) => describeOverlaidPercentiles(distribution, canvas)),
  ];
}

function timeCharts({ comparison, runOf, view }: ComparisonExcerpt, shown: Sides<ComparedRun>): Content {
  const shared = comparison.axes[view.align] ?? comparison.axes.start;
  if (!shared) return null;
  const axis = asAxis(shared, axisOf(runOf(shown.baseline.run))?.zoneMinutes ?? null);
  const paired = withSameSeries(
    bySide((side): SideCharts | null => {
      const { run, span, warmUp } = shown[side];
      const origin = shared.origins[side][comparison.sides[side].indexOf(shown[side])];
      const own = axisOf(runOf(run));
      if (origin === null || !span || !own) return null;
      return placeCharts(chartsForReport(runOf(run), shifted(shared.span, origin)), own, axis, {
        run,
        origin,
        span,
        warmUp,
      });
    }),
  );
  const pair = (title: string, height: number, describe: DescribeSide): Content[] =>
    SIDES.map((side) => {
      const own = paired[side];
      const options = { title: `${title} · ${SIDE_STYLES[side].label}: ${shown[side].name}`, height };
      return (
        own && chart({ ...options, axis: own.axis }, (canvas) => describeSide(own, paired, side, canvas, describe))
      );
    });
  const lanes = (count: (side: SideCharts) => number): number =>
    laneHeight(Math.max(...SIDES.map((side) => (paired[side] ? count(paired[side]) : 0))));
  return columns([
    ...pair('Threads waiting', 110, describeWaiting),
    ...pair('Pauses', 130, (charts, canvas) => describePauseChart(charts, canvas, 'count')),
    ...pair('Schedulers', 60 + lanes(({ charts }) => charts.schedulers?.lanes.length ?? 0), describeSchedulers),
    ...pair(
      'GC workers',
      lanes(({ charts }) => charts.queues.lanes.length),
      describeLanes,
    ),
  ]);
}
