import assert from 'node:assert/strict';
import type { RunReport } from '../../app/queries/report';

function stealSuccess({ queues }: RunReport): void {
  const rows = queues.map(({ layout, push, stealSuccess }) => [layout, push, (stealSuccess! * 100).toFixed(1)]);
  assert.deepEqual(rows, [
    ['old', 3777115, '55.2'],
    ['new', 4616264, '54.6'],
  ]);
}

function weakReferenceRates({ references }: RunReport): void {
  const rates = references
    .filter(({ type }) => type === 'weak')
    .map(({ pauseKind, perSecond }) => [pauseKind, (perSecond! / 1e6).toFixed(2)]);
  assert.deepEqual(rates, [
    ['Remark', '1.28'],
    ['Full', '22.36'],
  ]);
}

/** Public threads exactly as posted, and excerpts of them, with the figures that their authors' numbers give. */
export const fieldReportChecks: Record<string, (report: RunReport) => void> = {
  'field-reports/task-stealing.txt': stealSuccess,
  'samples/jvm/public-taskqueue-old-and-new.txt': stealSuccess,
  'field-reports/reference-processing.txt': weakReferenceRates,
  'samples/jvm/public-jdk7-refproc-mail.txt': weakReferenceRates,
};
