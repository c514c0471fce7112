import { describe, expect, it } from 'vitest';
import type { CacheLine } from '../../app/api/cache-lines';
import { cacheLines } from '../../app/queries/cache-lines';
import { expectStableAnswer, readRun } from '../support/read-run';
import { fixtureText } from '../support/report';

/** Percent of the contended loads, percent of the stores, offset, and the thread or the number of CPUs. */
type Access = [loads: number, stores: number, offset: number, user?: string | number];

const RULE = `  ${'-'.repeat(70)}`;
const empty = fixtureText('perf/perf-c2c-6.1-empty.txt');
const read = (text: string): CacheLine[] => cacheLines(readRun(text).run);

/** A made-up Pareto table with one line, in the layout of perf 6.1. */
function pareto(loads: number, stores: number, ...accesses: Access[]): string {
  const percent = (value: number): string => `${value.toFixed(2)}%`.padStart(9);
  const rows = accesses.map(([ofLoads, ofStores, offset, user = 2]) => {
    const [thread, cpus] = typeof user === 'string' ? [user, 1] : ['', user];
    const shares = [0, ofLoads, ofStores, 0, 0].map(percent).join('');
    return `      ${shares}   0x${offset.toString(16)}   0   1  ${thread}   0x401000   0   90   80   70   ${cpus}  [.] void Shop.add(int)  [JIT] tid 7  Shop.java:12   0`;
  });
  return [
    '#   Num  RmtHitm  LclHitm   L1 Hit  L1 Miss      N/A   Offset  Node  PA cnt   Code address  rmt hitm',
    RULE,
    `      0        0  ${loads}  ${stores}        0        0      0x7f0000001040`,
    RULE,
    ...rows,
    '',
  ].join('\n');
}

it('takes a report with no shared lines for a result', () => {
  const { run, source } = readRun(`# cmdline : /usr/bin/perf c2c record java -Dsecret=1\n${empty}`);
  expect(source).toMatchObject({ unreadLines: 0, formats: ['perf-c2c'], problems: new Set() });
  expect(cacheLines(run)).toEqual([]);
});

it('says so when the report ends before its shared lines', () => {
  const { source } = readRun(empty.replace(/(Total Shared Cache Lines +: +)0/, '$13'));
  expect([...source.problems]).toEqual([expect.stringContaining('ends before')]);
});

it.each<[string, string, string]>([
  ['false', 'loads of bytes that nobody writes', pareto(200, 50, [10, 100, 0], [90, 0, 32])],
  ['true', 'loads of the written bytes', pareto(200, 50, [95, 100, 0], [5, 0, 32])],
  ['mixed', 'both', pareto(200, 50, [60, 100, 0], [40, 0, 32])],
  ['false', 'a field for each thread', pareto(200, 50, [50, 50, 0, '11:pool 1'], [50, 50, 8, '12:pool 2'])],
  ['true', 'one field for two threads', pareto(200, 50, [50, 50, 0, '11:java'], [50, 50, 0, '12:java'])],
  ['undetermined', 'a field for each CPU', pareto(200, 50, [50, 50, 0, 1], [50, 50, 8, 1])],
  ['undetermined', 'no stores', pareto(200, 0, [100, 0, 32])],
  ['undetermined', 'few samples', pareto(29, 50, [0, 100, 0], [100, 0, 32])],
  ['undetermined', 'missing rows', pareto(200, 50, [0, 40, 0], [100, 0, 32])],
])('says %s for %s', (sharing, _, text) => expect(read(text)).toMatchObject([{ sharing }]));

describe('a contended line', () => {
  const table = pareto(200, 50, [10, 100, 0], [90, 0, 32]);
  const report = `# cmdline : java -Dsecret=1\n${empty}${table}`;

  it('has its readers and writers by offset', () => {
    const code = { symbol: 'void Shop.add(int)', object: '[JIT] tid 7', sourceLine: 'Shop.java:12', cpus: 2 };
    expect(read(report)).toMatchObject([
      {
        address: '0x7f0000001040',
        falseShare: 0.9,
        offsets: [
          { offset: 0, contendedLoads: 20, stores: 50, readers: [code], writers: [code] },
          { offset: 32, contendedLoads: 180, stores: 0, readers: [code], writers: [] },
        ],
      },
    ]);
  });

  it('reads the same when cut, wrapped or shared', () => {
    expectStableAnswer(report, cacheLines);
    expect(readRun(report).shared).not.toContain('secret');
  });

  it('reads the same with line numbers, with no-break spaces or without headings', () => {
    for (const gap of ['\t', '  ']) expect(read(report.replace(/^/gm, `    12${gap}`))).toEqual(read(report));
    expect(read(report.replaceAll(' ', '\u00a0'))).toEqual(read(report));
    expect(read(table.replace(/^#.*/, ''))).toEqual(read(table));
  });
});
