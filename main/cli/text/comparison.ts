import type { ComparedMetric, ComparedRun, Comparison, Difference } from '../../../app/api';
import { formatInterval, formatMetric, formatRatio, labelsByAdvice, listOf } from '../../../app/compare/wording';
import { formatCountOf } from '../../../app/format';
import { sectionsText } from './sections';
import { textTable } from './table';

export function comparisonText(comparison: Comparison, notes: readonly string[]): string {
  const { headline, caveats, sides, metrics, differences, margin } = comparison;
  const judged = metrics.filter(({ verdict }) => verdict !== null);
  const gated = judged.filter(({ gated }) => gated);
  const facts = metrics.filter(({ verdict }) => verdict === null);
  return sectionsText([
    [headline, [`Baseline:  ${sideText(sides.baseline)}`, `Candidate: ${sideText(sides.candidate)}`, ...caveats]],
    [`Verdicts, against a margin of ${Number((margin * 100).toFixed(1))}%`, verdictTable(gated)],
    ['In detail', verdictTable(judged.filter(({ gated }) => !gated))],
    ['Not tested', facts.length > 0 ? textTable(FIGURES, facts.map(figureCells)) : []],
    ['What differs', differenceTable(differences, ['Baseline', 'Candidate'])],
    ['What would settle it', adviceLines(gated)],
    ['Notes', notes.flatMap((note) => note.split('\n'))],
  ]);
}

export function differenceTable(differences: readonly Difference[], sides: [string, string]): string[] {
  const rows = differences.map(({ label, baseline, candidate }) => [label, baseline, candidate]);
  return rows.length > 0 ? textTable(['', ...sides], rows, 3) : [];
}

function sideText(runs: readonly ComparedRun[]): string {
  const names = listOf(runs.map(({ name, range }) => (range ? `a range of ${name}` : name)));
  const descriptions = [...new Set(runs.map(({ description }) => description))].filter(Boolean);
  const about = [...(runs.length > 1 ? [formatCountOf(runs.length, 'run')] : []), ...descriptions].join('; ');
  return about ? `${names} (${about})` : names;
}

const FIGURES = ['', 'Baseline', 'Candidate', 'Ratio'];

function figureCells(metric: ComparedMetric): string[] {
  const { label, baseline, candidate, unit } = metric;
  return [label, formatMetric(baseline, unit), formatMetric(candidate, unit), formatRatio(metric)];
}

function verdictTable(metrics: readonly ComparedMetric[]): string[] {
  const rows = metrics.map((metric) => [...figureCells(metric), formatInterval(metric), metric.verdict ?? '']);
  return rows.length > 0 ? textTable([...FIGURES, 'Interval', 'Verdict'], rows) : [];
}

function adviceLines(metrics: readonly ComparedMetric[]): string[] {
  return labelsByAdvice(metrics).map(([advice, labels]) => `${listOf(labels)}: ${advice}`);
}
