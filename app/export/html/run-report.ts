import type { Charts } from '../../api';
import { describeLanes } from '../../chart/lanes';
import { describePauseChart } from '../../chart/pauses';
import { describeSchedulers } from '../../chart/schedulers';
import { describeWaiting } from '../../chart/waiting';
import { formatBytes, formatCompact, formatCount, formatDuration, formatShare } from '../../format';
import type { Run } from '../../model/run';
import type { Range } from '../../model/time';
import { chartsOf } from '../../queries/charts';
import { Buckets } from '../../queries/charts/buckets';
import { pauseChart } from '../../queries/charts/pauses';
import { axisOf, describeVms, problemsOf } from '../../queries/describe';
import { reportOf, type RunReport } from '../../queries/report';
import type { PauseChartName, ViewName } from '../../session/manifest';
import { formatMoment } from '../../time/labels';
import { clamp, contains, lengthOf } from '../../time/ranges';
import { lineOf } from '../outline/blocks';
import { sectionsOf, sourceLines, timeLine } from '../outline/sections';
import type { Excerpt } from '../rows';
import { chart, HALF, type ChartOptions } from './chart';
import { incidents, otherChecks, stalledTime } from './findings';
import { html, type Content, type Markup } from './markup';
import { blocks, columns, heading, section } from './page';
import { panelFigure } from './panels';

/** The size of a report depends on these, and not on the length of its run. */
const BUCKETS = 460;
const MOST_CELLS = 3000;
const LEAST_BUCKETS = 30;

export function runReport({ name, run, range, notes }: Excerpt): Content {
  const report = reportOf(run, name, range, []);
  const axis = axisOf(run);
  const shown = notes
    .filter(({ time }) => !range || time === null || contains(range, time))
    .toSorted((a, b) => (a.time ?? Number.MAX_VALUE) - (b.time ?? Number.MAX_VALUE));
  const pins = shown.flatMap(({ time }, index) => (time === null ? [] : { time, label: String(index + 1) }));
  const charted = range ?? axis?.span;
  const timed = axis && charted && lengthOf(charted) > 0 ? { axis, pins } : null;
  const charts = timed && charted && viewCharts(run, charted, timed);
  const stalled = stalledTime(report.stalled);
  // Views that only say what to turn on come last.
  const isEmpty = (view?: ViewName): number => Number(report.missing.some((missing) => missing.view === view));

  return [
    heading(range ? 'Stall report on a part of the run' : 'Stall report', name, [
      describeVms([...report.vms, report.vm]),
      timeLine(report, axis),
    ]),
    tiles(report),
    report.findings.length > 0 && section('Findings', [incidents(report.findings, axis), otherChecks(report.findings)]),
    stalled.length > 0 && section('Where the stalled time went', columns(stalled)),
    noteSection(
      shown.map(({ time, text }, index) =>
        axis && time !== null ? { number: index + 1, label: formatMoment(axis, time), text } : { label: '', text },
      ),
    ),
    sectionsOf(report)
      .toSorted((a, b) => isEmpty(a.view) - isEmpty(b.view))
      .map(({ title, view, panel, blocks: all }) =>
        section(title, blocks(all, [view && charts?.[view], panel && panelFigure(run, panel, range, timed)]), view),
      ),
    section('Evidence', evidence(report, run)),
  ];
}

function tiles({ pauses, waiting, workers, schedulers }: RunReport): Content {
  const tile = (
    view: ViewName,
    value: number | null | undefined,
    format: (value: number) => string,
    meaning: string,
  ): Content => typeof value === 'number' && html`<div class="${view}"><b>${format(value)}</b>${meaning}</div>`;
  const all = [
    tile('locks', waiting?.waitMs, formatDuration, 'waited for locks'),
    tile('pauses', pauses.stoppedShare, formatShare, 'stopped for GC'),
    tile('pauses', pauses.count, formatCount, pauses.count === 1 ? 'pause' : 'pauses'),
    tile('pauses', pauses.p99Ms, formatDuration, '99th percentile'),
    tile('pauses', pauses.maxMs, formatDuration, 'longest pause'),
    tile('queues', workers?.idleShare, formatShare, 'GC workers idle'),
    tile('queues', schedulers?.utilisation, formatShare, 'schedulers busy'),
    tile('queues', schedulers?.meanQueueLength, formatCompact, 'in the run queues'),
  ];
  return all.some(Boolean) && html`<div class="tiles">${all}</div>`;
}

/** The run's charts, with fewer columns the more lanes they have. */
export function chartsForReport(run: Run, range: Range, buckets = BUCKETS): Charts {
  const charts = chartsOf(run, range, buckets, 'pauses');
  const lanes = Math.max(charts.queues.lanes.length, charts.schedulers?.lanes.length ?? 0);
  const fewer = clamp(Math.floor(MOST_CELLS / lanes), LEAST_BUCKETS, buckets);
  if (fewer === buckets) return charts;
  const { queues, schedulers } = chartsOf(run, range, fewer, 'pauses');
  return { ...charts, queues, schedulers };
}

export function laneHeight(lanes: number): number {
  return clamp(lanes * 20, 80, 260);
}

function viewCharts(run: Run, range: Range, shared: Pick<ChartOptions, 'axis' | 'pins'>): Record<ViewName, Content> {
  const charts = chartsForReport(run, range);
  const ofPauses = (name: PauseChartName, options: Omit<ChartOptions, 'axis'>): Content => {
    const pauses = name === 'pauses' ? charts.pauses : pauseChart(run, new Buckets(range, BUCKETS), name);
    return chart({ ...shared, ...options }, (canvas) => describePauseChart({ ...charts, pauses }, canvas, 'count'));
  };
  const half = { width: HALF, height: 130 };
  const { queues, schedulers } = charts;
  return {
    locks: chart({ ...shared, title: 'Threads waiting' }, (canvas) => describeWaiting(charts, canvas)),
    pauses: columns([
      ofPauses('pauses', { title: 'Pauses', height: 200 }),
      ofPauses('heap', { title: 'Heap', height: 140 }),
      ofPauses('histogram', { title: 'Pauses by length', ...half }),
      ofPauses('percentiles', { title: 'Percentiles', ...half }),
    ]),
    queues: columns([
      schedulers &&
        chart({ ...shared, title: 'Schedulers', height: 80 + laneHeight(schedulers.lanes.length) }, (canvas) =>
          describeSchedulers(charts, canvas),
        ),
      chart({ ...shared, title: 'GC workers', height: laneHeight(queues.lanes.length) }, (canvas) =>
        describeLanes(charts, canvas),
      ),
    ]),
  };
}

export interface ShownNote {
  /** Of its pin in the charts. */
  number?: number;
  label: string;
  text: string;
}

export function noteSection(notes: readonly ShownNote[]): Content {
  const items = notes.map(
    ({ number, label, text }) =>
      html`<div>
        ${label && html`<p class="muted small">${number && html`<span class="number">${number}</span>`}${label}</p>`}
        <p class="note">${text}</p>
      </div>`,
  );
  return items.length > 0 && section('Notes', items);
}

function evidence(report: RunReport, run: Run): Markup {
  const { runtime, version, cpus, maxHeapBytes, flags } = report.vm;
  const vm = lineOf(
    version && `${runtime ?? 'Version'} ${version}`,
    cpus !== null && `${formatCount(cpus)} CPUs`,
    maxHeapBytes !== null && `heap up to ${formatBytes(maxHeapBytes)}`,
  );
  return html`<ul>
      ${[...sourceLines(report), ...problemsOf(run), ...vm].map((line) => html`<li>${line}</li>`)}
    </ul>
    ${!!flags?.length && html`<pre>${flags.join(' ')}</pre>`}`;
}
