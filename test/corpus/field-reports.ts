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

function scheduledOut({ functions, findings }: RunReport): void {
  const { calls, accMs, suspends, suspendedMs } = functions.find(({ name }) => name === 'ets:select/2')!;
  assert.deepEqual([calls, accMs, suspends, suspendedMs], [6, 2992.735, 92, 1707.908]);
  assert.deepEqual(
    findings.filter(({ status }) => status === 'found').map(({ rule }) => rule),
    ['scheduled-out'],
  );
}

function sharing(...expected: string[]) {
  return ({ cacheLines, findings }: RunReport) => {
    assert.deepEqual(
      cacheLines.map((line) => line.sharing),
      expected,
    );
    assert.equal(findings.find(({ rule }) => rule === 'false-sharing')?.status, 'found');
  };
}

function cyclesPerInstruction({ counters }: RunReport): void {
  assert.deepEqual(
    counters?.cyclesPerInstruction.map(({ value }) => (1 / value).toFixed(2)),
    ['0.48', '2.24'],
  );
}

/** Public threads exactly as posted, and excerpts of them, with the figures that their authors' numbers give. */
export const fieldReportChecks: Record<string, (report: RunReport) => void> = {
  'field-reports/task-stealing.txt': stealSuccess,
  'samples/jvm/public-taskqueue-old-and-new.txt': stealSuccess,
  'field-reports/reference-processing.txt': weakReferenceRates,
  'samples/jvm/public-jdk7-refproc-mail.txt': weakReferenceRates,
  'field-reports/fprof-suspend.txt': scheduledOut,
  'samples/jvm/public-c2c-2016-x86.txt': sharing(
    'mixed',
    'undetermined',
    'undetermined',
    'undetermined',
    'undetermined',
  ),
  'samples/jvm/public-c2c-2022-x86.txt': sharing('false', 'undetermined'),
  'samples/jvm/public-c2c-2022-arm-peer.txt': sharing('false', 'undetermined', 'undetermined'),
  'samples/jvm/public-perf-stat-hybrid.txt': cyclesPerInstruction,
};
