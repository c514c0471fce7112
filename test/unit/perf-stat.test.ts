import { describe, expect, it } from 'vitest';
import type { CounterFigures, CounterRow } from '../../app/api/counters';
import { Buckets } from '../../app/queries/charts/buckets';
import { counterFigures, counterTraces } from '../../app/queries/counters';
import { expectStableAnswer, readRun } from '../support/read-run';
import { fixtureText } from '../support/report';

const output = (name: string): string => fixtureText(`perf/${name}`);
const read = (text: string): CounterFigures => counterFigures(readRun(text).run, null);
const counter = (text: string, event: string): CounterRow | undefined =>
  read(text).counters.find(({ name }) => name === event);
const table = (...rows: string[]): string =>
  [" Performance counter stats for 'java -Dsecret=1':", '', ...rows, '', '  2.000000000 seconds time elapsed'].join(
    '\n',
  );

// Page faults and seconds are read off the files, or summed with awk.
describe.each([
  ['perf-stat-plain.txt', 5211, 1.647005282],
  ['perf-stat-interval.txt', 5209, 1.648146452],
  ['perf-stat-interval.csv', 5201, undefined],
  ['perf-stat-interval.jsonl', 5194, undefined],
  ['perf-stat-repeat.csv', 4752, null],
  ['repeat-table.txt', 331, 0.039283],
  ['summary.txt', 336, 0.045887346],
  ['summary.csv', 332, 0.030243428],
  ['summary.jsonl', 332, 0.030963438],
  ['per-cpu.txt', 510 + 938, 0.101548202],
  ['per-core.csv', 639 + 444, null],
  ['german.txt', 5203, 0.040473531],
  ['german.csv', 5204, null],
  ['german.jsonl', 5203, null],
  ['french.txt', 5203, 0.014671679],
])('%s', (name, faults, seconds) => {
  const text = output(name);

  it('gives the totals, and null for what was not counted', () => {
    expect(readRun(text).source).toMatchObject({ unreadLines: 0, formats: ['perf-stat'] });
    expect(counter(text, 'page-faults')?.total).toBe(faults);
    expect(counter(text, 'cycles')).toMatchObject({ total: null, perSecond: null });
    expect(read(text).cyclesPerInstruction).toEqual([]);
    if (seconds) expect(counter(text, 'page-faults')?.perSecond).toBeCloseTo(faults / seconds);
    if (seconds === null) expect(counter(text, 'page-faults')?.perSecond).toBeNull();
  });

  it('reads the same when cut, wrapped or shared', () => expectStableAnswer(text, (run) => counterFigures(run, null)));
});

it.each([
  ['german.txt', 12.08],
  ['german.csv', 12.74],
  ['german.jsonl', 11.823957],
  ['french.txt', 11.36],
])('reads the decimal comma of %s', (name, total) => {
  expect(counter(output(name), 'task-clock')).toMatchObject({ total, unit: 'msec' });
});

it.each(['1,234,567', '1.234.567', '1 234 567', '1\u202f234\u202f567', "1'234'567", '12,34,567', '123,4567'])(
  'reads the groups of %s',
  (count) => expect(counter(table(`    ${count}      cycles   (43.66%)`), 'cycles')?.total).toBe(1234567),
);

it.each(['\t', '|', ' ', '::'])('reads the separator %j', (separator) => {
  const text = output('perf-stat-interval.csv');
  expect(read(text.replaceAll(',', separator))).toEqual(read(text));
});

it('reads an event with a comma in it, and takes the duration from duration_time', () => {
  expect(counter(output('raw-event.csv'), 'software/config=2,period=1000/')?.perSecond).toBeCloseTo(333 / 0.035178464);
});

it('divides cycles by instructions of the same kind of core and the same scope', () => {
  const text = table(
    '   600      cpu_atom/cycles/',
    ' 1,000      cpu_core/cycles/',
    '   900      cycles:k',
    '   200      cpu_atom/instructions/    #    0.33  insn per cycle',
    ' 2,000      cpu_core/instructions/    #    2.00  insn per cycle',
    '                                      #    0.50  stalled cycles per insn',
    '   100      instructions:u',
  );
  expect(readRun(text).source.unreadLines).toBe(0);
  expect(read(text).cyclesPerInstruction).toMatchObject([
    { core: 'cpu_atom', value: 3 },
    { core: 'cpu_core', value: 0.5 },
  ]);
});

it('leaves an interval out of the ratio when half of it was not counted', () => {
  const rows = ['1.000000000,300,,cycles', '1.000000000,100,,instructions', '2.000000000,900,,cycles'];
  const text = [...rows, '2.000000000,<not counted>,,instructions'].map((row) => `${row},1000,50.00,,\n`).join('');
  expect(read(text).cyclesPerInstruction).toMatchObject([{ cycles: 300, value: 3 }]);
});

it.each([
  ['1.000000000,80,,page-faults,1000,100.00,,', '2.000000000,<not counted>,,page-faults,0,100.00,,', 40],
  ['1.000000000,80,,page-faults,1000,50.00,,', '2.000000000,<not counted>,,page-faults,0,0.00,,', 80],
  ['     1.000000000        80      page-faults', '     2.000000000    <not counted>      page-faults', 40],
  ['     1.000000000        80      page-faults', '     2.000000000    <not counted>      page-faults   (0.00%)', 80],
])('takes an interval of sleep as zero, and one without a counter as unknown: %s %s', (first, second, perSecond) => {
  expect(counter(`${first}\n${second}\n`, 'page-faults')).toMatchObject({ total: 80, perSecond });
});

it('counts an event of two groups once, and adds appended runs', () => {
  const rows = (...events: string[]): string => events.map((event) => `10,,${event},1000000,100.00,,\n`).join('');
  expect(counter(rows('cycles', 'instructions', 'cycles', 'branches'), 'cycles')?.total).toBe(10);
  expect(counter(rows('cycles', 'instructions', 'cycles', 'instructions'), 'cycles')?.total).toBe(20);
});

it('keeps the command line, and the lines of a service, out of what is shared', () => {
  expect(readRun(table('  5      cycles')).shared).not.toContain('secret');
  expect(readRun('3 cycles\n200 OK\n12,ms,login,123,45.67\n').source).toMatchObject({ unreadLines: 3, formats: [] });
});

describe('intervals', () => {
  it('are dated by "# started on", and are otherwise on a clock of their own', () => {
    const [dated] = readRun(output('summary.txt')).source.datasets;
    expect(dated).toMatchObject({ clock: 'wall', from: Date.parse('2027-01-02T16:49:45Z'), uptimeZero: NaN });
    expect(readRun(output('perf-stat-interval.txt')).source.datasets).toMatchObject([{ ownUptime: true }]);
  });

  it('do not stretch the first of a tail back to the start', () => {
    const text = '500.000000000,10,,cycles,1,100.00,,\n501.000000000,10,,cycles,1,100.00,,\n';
    expect(counter(text, 'cycles')).toMatchObject({ total: 20, perSecond: 10 });
  });

  it('give a trace of each counted event', () => {
    const traces = counterTraces(
      readRun(output('perf-stat-interval.txt')).run,
      new Buckets({ from: 0, to: 2000 }, 100),
    );
    expect(traces.map(({ name }) => name)).toEqual([
      'task-clock (msec/s)',
      'context-switches/s',
      'cpu-migrations/s',
      'page-faults/s',
    ]);
    expect(traces[3].points).toHaveLength(14);
    expect(traces[3].points[1]).toBeCloseTo(5114 / 0.260083561);
  });
});

describe('rows that a spreadsheet saved', () => {
  it.each<[string, string, (text: string) => string]>([
    ['without trailing zeros', 'perf-stat-interval.csv', (text) => text.replaceAll('100.00', '100')],
    ['in quotes', 'perf-stat-interval.csv', (text) => text.replace(/[^,\n]+/g, '"$&"')],
    ['with one count in groups', 'perf-stat-interval.csv', (text) => text.replace('5104', '"5,104"')],
    ['with points between groups', 'perf-stat-repeat.csv', (text) => text.replace('4752', '4.752')],
    ['with an exponent', 'perf-stat-repeat.csv', (text) => text.replace('4752', '4.75E+03')],
    ['of an uncommon event', 'perf-stat-repeat.csv', (text) => text.replace('4752;;page-faults', '4 752;;LLC-loads')],
  ])('%s are refused by name, in a shared file too', (_how, name, save) => {
    const { source, shared } = readRun(save(output(name)));
    for (const { datasets, problems } of [source, readRun(shared).source])
      expect([datasets, ...problems]).toEqual([[], expect.stringContaining('as a spreadsheet does')]);
  });

  it('are told from a row that is cut short, and from the command’s own table', () => {
    const text = `${output('perf-stat-repeat.csv')}7;ok;GET;200;12;a;b\n9;;page-faults;0.04%;427`;
    expect(counter(text, 'page-faults')?.total).toBe(4752);
  });

  it('with carriage returns alone are refused by name', () => {
    const { datasets, problems } = readRun(output('perf-stat-repeat.csv').replaceAll('\n', '\r')).source;
    expect([datasets, ...problems]).toEqual([[], expect.stringContaining('carriage returns alone')]);
  });
});
