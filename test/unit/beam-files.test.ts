import { expect, test } from 'vitest';
import type { Run } from '../../app/model/run';
import { readTexts } from '../support/read-run';
import { fixtureText } from '../support/report';
import { cutAt, rowsOf } from '../support/rows';
import { samplesIn } from '../support/samples';

const sample = (name: string) => fixtureText(`sched/${name}`);
const samplesLike = (pattern: RegExp) => samplesIn('sched').filter((name) => pattern.test(name));

function threadsOf(run: Run) {
  const { columns, length } = run.sources[0].datasets[0].tables.schedulers;
  return Array.from({ length }, (_, row) => ({
    name: `${run.strings.textOf(columns.type[row])} ${columns.worker[row]}`,
    utilisation: columns.utilisation[row],
    gc: columns.gc[row],
  }));
}

function pausesOf(run: Run) {
  return run.sources[0].datasets.flatMap(({ tables: { threadPauses }, clock }) =>
    Array.from({ length: threadPauses.length }, (_, row) => ({
      kind: run.strings.textOf(threadPauses.columns.kind[row]),
      thread: run.strings.textOf(threadPauses.columns.thread[row]),
      ms: threadPauses.columns.duration[row],
      end: clock === 'wall' ? threadPauses.columns.end[row] : null,
    })),
  );
}

test.each(samplesLike(/\.msacc\.txt/))('%s gives each thread, and agrees with msacc’s own average', (name) => {
  const text = sample(name);
  const { run, unread } = readTexts(text);
  const [realUs, , schedulerUs] = text.match(/\d+(?= us)/g)!.map(Number);
  const normal = threadsOf(run).filter((thread) => thread.name.startsWith('normal'));
  expect([unread, threadsOf(run).length, normal.length, run.facts.runtime]).toEqual([0, 19, 4, 'BEAM']);
  expect(normal.reduce((sum, thread) => sum + thread.utilisation, 0) / 4).toBeCloseTo(schedulerUs / realUs, 1);
  expect(run.sources[0].datasets[0].tables.schedulerSamples.columns.duration[0]).toBe(realUs / 1000);
});

test('a big heap is collected on a dirty scheduler', () => {
  expect(threadsOf(readTexts(sample('otp25-gc.msacc.txt')).run).filter(({ gc }) => gc > 0)).toMatchObject([
    { name: 'dirty cpu 2', gc: expect.closeTo(0.4151, 5) },
  ]);
});

test('msacc’s shares of the whole system are left aside', () => {
  const [, aux] = threadsOf(readTexts(sample('otp25-idle.msacc-system.txt')).run);
  expect(aux).toMatchObject({ name: 'aux 1', utilisation: expect.closeTo(0.0002, 6) });
});

test.each(samplesLike(/utilization/))('%s gives the percentages printed, also as Elixir prints them', (name) => {
  const text = sample(name);
  const percents = text.match(/[\d.]+(?=%)/g)!.slice(2);
  const names = ['normal 1', 'normal 2', 'normal 3', 'normal 4', 'dirty cpu 1', 'dirty cpu 2'];
  const inElixir = text
    .replaceAll('{', '{:')
    .replaceAll(',', ', ')
    .replace(/"(.*)"/g, '~c"$1"');
  for (const { run, unread } of [readTexts(text), readTexts(inElixir), readTexts(text.replace(/\s/g, ''))]) {
    expect(unread).toBe(0);
    expect(threadsOf(run)).toMatchObject(
      names.map((name, index) => ({ name, utilisation: expect.closeTo(Number(percents[index]) / 100, 2) })),
    );
  }
});

test.each(['otp25-gc.msacc.txt', 'otp25-gc.utilization.txt'])('%s is timed only by stamp lines', (name) => {
  const text = sample(name);
  expect(readTexts(text).run.alignment.clock).toBeNull();
  const [dataset] = readTexts(`2027-01-02T15:19:00Z\n${text}2027-01-02T15:19:05Z\n${text}`).run.sources[0].datasets;
  const { columns, length } = dataset.tables.schedulerSamples;
  expect([...columns.end.subarray(0, length)]).toEqual([1798903140000, 1798903145000]);
});

test.each(samplesLike(/^otp.*sysmon/))('%s gives every long collection and schedule', (name) => {
  const terms = sample(name.replace('logger', 'terms'));
  const logged = [...terms.matchAll(/^(\S+) \{monitor,(<.*?>),(long_\w+),\[\{timeout,(\d+)/gm)];
  const { run, unread, shared } = readTexts(sample(name));
  expect(unread).toBe(0);
  expect(pausesOf(run)).toEqual(
    logged.map(([, date, pid, kind, ms]) => ({
      kind: kind === 'long_gc' ? 'Long GC' : 'Long schedule',
      thread: expect.stringContaining(pid),
      ms: Number(ms),
      // The two logs were stamped one after the other.
      end: expect.closeTo(Date.parse(date), name.includes('terms') ? 3 : -3.5),
    })),
  );
  expect(pausesOf(run).at(-1)?.thread).toMatch(/^<[\d.]+> wl:burn\/1$/);
  expect(run.has('pauses')).toBe(false);
  expect(pausesOf(readTexts(shared).run)).toEqual(pausesOf(run));
});

test('Elixir’s Logger has no date by default, so its messages are only in order', () => {
  const { run, unread } = readTexts(sample('elixir-sysmon.log'));
  const [collection, schedule] = [
    { kind: 'Long GC', thread: '<0.99.0>', ms: 4, end: null },
    { kind: 'Long schedule', thread: '<0.100.0>', ms: 25, end: null },
  ];
  expect([unread, pausesOf(run)]).toEqual([0, [collection, collection, schedule, schedule]]);
});

test.each([
  [
    '2027-01-02T16:00:00.000+01:00 warning: secret {monitor,<0.9.0>,long_schedule,[{timeout,70},{in,{m,f,1}},{out,undefined}]} secret',
    '<0.9.0> m:f/1',
  ],
  [
    '2027-01-02 15:00:00.000 [warning] secret {:monitor, #PID<0.9.0>, :long_schedule, [timeout: 70, in: {Shop.Cart, :ok?, 1}, out: :undefined]}',
    '<0.9.0> Shop.Cart.ok?/1',
  ],
  ['2027-01-02 15:00:00.000 [info] monitor long_gc <0.9.0> [{name,secret}] [{timeout,70},{heap_size,9}]', '<0.9.0>'],
  [
    '=INFO REPORT==== 2-Jan-2027::15:00:00 ===\nsecret: {monitor,#Port<0.5>,long_schedule,\nsecret words\n  [{timeout,70},{port_op,input}]}',
    '#Port<0.5>',
  ],
  ['2027-01-02T15:00:00Z warning:\n{monitor,<0.9.0>,long_gc,\n  [{timeout,70}]} for secret', '<0.9.0>'],
])('only the message is shared of %s', (text, thread) => {
  const { run, shared } = readTexts(text);
  expect(pausesOf(run)).toMatchObject([{ thread, ms: 70, end: Date.parse('2027-01-02T15:00:00Z') }]);
  expect(shared).not.toContain('secret');
  expect(pausesOf(readTexts(shared).run)).toEqual(pausesOf(run));
});

test.each([
  (line: string) => `> ${line}`,
  (line: string) => `2027-01-02T15:00:00Z stdout F ${line}`,
  (line: string) => JSON.stringify({ log: `${line}\n` }),
])('wrapped messages keep their own dates (%#)', (wrap) => {
  for (const text of samplesLike(/sysmon/).map(sample)) {
    const wrapped = text.trimEnd().split('\n').map(wrap).join('\n');
    expect(pausesOf(readTexts(wrapped).run)).toEqual(pausesOf(readTexts(text).run));
  }
});

test('all formats in one text, among a service’s lines, are read alike wherever it is cut', () => {
  const files = [
    'lcnt/write.every-form.txt',
    'fprof/otp25-processes.analysis',
    'sched/otp25-gc.msacc.txt',
    'lcnt/none.rt_collect-db.txt',
    'sched/otp25-gc.utilization.txt',
    'fprof/mix-callers-details.txt',
    'sched/otp25-sysmon.logger.log',
  ];
  const text = files.map(fixtureText).join('user secret paid 3\n');
  const { unread, shared } = readTexts(text);
  expect([unread, shared.includes('secret')]).toEqual([files.length - 1, false]);
  const bytes = Buffer.from(text);
  const cuts = Array.from({ length: bytes.length / 97 }, (_, index) => index * 97);
  expect(rowsOf(cutAt(bytes, cuts))).toEqual(rowsOf([bytes]));
});
