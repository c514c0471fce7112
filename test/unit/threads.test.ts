import { describe, expect, it } from 'vitest';
import type { ThreadDumpFigures } from '../../app/api/thread-dumps';
import type { Run } from '../../app/model/run';
import { threadDumpFigures } from '../../app/queries/thread-dumps';
import { frameOf } from '../../app/readers/threads/frames';
import { expectStableAnswer, readRun } from '../support/read-run';
import { fixtureText } from '../support/report';

const dump = (name: string): string => fixtureText(`threads/${name}`);
const figuresOf = (run: Run): ThreadDumpFigures => threadDumpFigures(run, run.slices('threadDumps', null));
const read = (text: string): ThreadDumpFigures => figuresOf(readRun(text).run);

function ownersIn({ chains }: ThreadDumpFigures): Record<string, string | null> {
  return Object.fromEntries(chains.flatMap(({ owner, waiters }) => waiters.map(({ thread }) => [thread, owner])));
}

function cyclesIn({ deadlocks }: ThreadDumpFigures): string[] {
  return deadlocks
    .map(({ threads }) =>
      threads
        .map(({ thread }) => thread)
        .sort()
        .join(),
    )
    .sort();
}

/** As Deadlock.java arranges them. */
const OWNERS = {
  'monitor-a': 'monitor-b',
  'monitor-b': 'monitor-a',
  'mixed-a': 'mixed-b',
  'mixed-b': 'mixed-a',
  behind: 'monitor-a',
  relock: 'notifier',
  signalled: 'signaller',
  writer: null,
};
const CYCLES = ['mixed-a,mixed-b', 'monitor-a,monitor-b'];

describe.each([
  ['jdk8.txt', 27, OWNERS, CYCLES],
  ['jdk11.txt', 32, OWNERS, CYCLES],
  ['jdk17.txt', 34, OWNERS, CYCLES],
  ['jdk21.txt', 33, OWNERS, CYCLES],
  ['jdk25.txt', 33, OWNERS, CYCLES],
  ['jdk17-jstack.txt', 34, { ...OWNERS, signalled: null }, CYCLES],
  ['jdk25.json', 22, { ...OWNERS, signalled: null, 'mixed-a': null }, ['monitor-a,monitor-b']],
])('%s', (name, threads, owners, cycles) => {
  it('shows who blocks whom, and each deadlock once', () => {
    const { run, source } = readRun(dump(name));
    const figures = figuresOf(run);
    expect(source).toMatchObject({ unreadLines: 0, formats: ['thread-dump'] });
    expect(figures).toMatchObject({ dumps: 1, threads, blockedPerDump: 8 });
    expect(ownersIn(figures)).toEqual(owners);
    expect(cyclesIn(figures)).toEqual(cycles);
  });

  it('names the site outside the locking code', () => {
    const waiters = read(dump(name)).chains.flatMap((chain) => chain.waiters);
    expect(waiters).toContainEqual(expect.objectContaining({ thread: 'writer', site: 'Deadlock.hold:80' }));
    expect(waiters).toContainEqual(expect.objectContaining({ thread: 'relock', site: 'Deadlock.hold:75' }));
  });

  it('reads the same when cut, wrapped or shared', () => expectStableAnswer(dump(name), figuresOf));

  it('counts a deadlock once over several dumps', () => {
    const figures = read(dump(name) + dump(name));
    expect(figures.deadlocks.map(({ dumps }) => dumps)).toEqual(cycles.map(() => 2));
  });
});

it.each([
  [8, 28],
  [17, 35],
  [25, 34],
])('leaves the idle pool of a busy JDK %i out', (jdk, threads) => {
  const figures = read(dump(`load-jdk${jdk}.txt`));
  expect(figures.threads).toBe(threads);
  expect(cyclesIn(figures)).toEqual(['dead-a,dead-b']);
  expect(ownersIn(figures)).toMatchObject({ relock: 'relock-holder', 'rw-writer': null });
  expect(ownersIn(figures)).not.toHaveProperty('idle-pool');
});

describe("dumps in a service's output", () => {
  const output = dump('jdk8-sigquit.txt');
  const exception = 'java.lang.IllegalStateException: secret\n\tat com.shop.Secret.pay(Secret.java:1)\n';

  it('have their dates, without a zone', () => {
    const { source } = readRun(output);
    const dates = output.match(/^\d{4}-.*/gm)?.map((date) => Date.parse(`${date}Z`));
    const [{ tables, zoneMinutes }] = source.datasets;
    expect([...tables.threadDumps.columns.end.subarray(0, 2)]).toEqual(dates);
    expect(zoneMinutes).toBeNaN();
    expect(source).toMatchObject({ unreadLines: 1, formats: ['thread-dump'] });
  });

  it('leave its exceptions alone', () => {
    const cutAfterAThread = output.slice(0, output.indexOf('\n\n"writer"') + 1);
    for (const text of [output, cutAfterAThread, ''])
      expect(readRun(exception + text + exception).shared).not.toMatch(/secret/i);
    expect(readRun(exception).source.formats).toEqual([]);
  });

  it('follow a chain to the lock that its owner waits for', () => {
    expect(read(output).chains[0]).toMatchObject({
      owner: 'monitor-a',
      lock: 'Deadlock$Account',
      dumps: 2,
      mostWaiters: 2,
      deadlocked: true,
      ownerWaitsFor: { lock: 'Deadlock$Account', owner: 'monitor-b' },
    });
  });
});

describe('part of a dump', () => {
  const text = dump('jdk17.txt');
  const report = text.indexOf('Found one');

  it('shows deadlocks from the threads alone, or from the report alone', () => {
    expect(cyclesIn(read(text.slice(text.indexOf('"main"'), report)))).toEqual(CYCLES);
    expect(cyclesIn(read(text.slice(report)))).toEqual(CYCLES);
  });

  it('does not take a thread in wait() for the owner when its object is lost', () => {
    const lost = text.replace(/(waiting to re-lock in wait\(\)) .*/, '$1 <no object reference available>');
    expect(ownersIn(read(lost))).toEqual(OWNERS);
  });
});

it('tells threads of one name apart', () => {
  const figures = read(dump('jdk17-jstack.txt').replace(/"(?:monitor-.|mixed-.|behind)"/g, '"worker"'));
  expect(cyclesIn(figures)).toEqual(['worker,worker', 'worker,worker']);
  expect(figures.blockedPerDump).toBe(8);
});

it("says that JDK 21's JSON has no locks, and not that nothing is blocked", () => {
  const { run, source } = readRun(dump('jdk21.json'));
  expect(figuresOf(run).dumps).toBe(0);
  expect([...source.problems]).toEqual([expect.stringContaining('names no locks')]);
});

it("shares only a JSON dump's threads", () => {
  expect(readRun(dump('jdk25.json')).shared).not.toMatch(/processId|runtimeVersion|"container"/);
});

it.each([
  ['com.shop.Cache.get(Cache.java:88)', 'com.shop.Cache.get:88'],
  ['java.lang.Object.wait(java.base@17.0.15/Native Method)', 'java.lang.Object.wait'],
  ['app//com.shop.Cache.get(Cache.java:88)', 'com.shop.Cache.get:88'],
  ['loader/shop@1.0/com.shop.Cache.<init>(Cache.java:8)', 'com.shop.Cache.<init>:8'],
  ['com.shop.Cache$$Lambda$12/1023892928.run(Unknown Source)', 'com.shop.Cache$$Lambda.run'],
  ['com.shop.Cache$$Lambda/0x000000008c040420.run(Unknown Source)', 'com.shop.Cache$$Lambda.run'],
])('reads the frame %s', (printed, frame) => expect(frameOf(printed)).toBe(frame));

it('dates a JSON dump whose keys were sorted', () => {
  const sorted = (_: string, value: unknown): unknown =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const text = JSON.stringify(JSON.parse(dump('jdk25.json'), sorted), null, 2);
  const answer = (run: Run): unknown => [
    run.sources[0].datasets.map(({ to }) => Math.floor(to)),
    ownersIn(figuresOf(run)),
  ];
  expect(answer(readRun(text).run)).toEqual([
    [Date.parse('2027-01-02T16:49:44.500Z')],
    ownersIn(read(dump('jdk25.json'))),
  ]);
  expectStableAnswer(text, answer);
  expect(read(text.slice(0, text.indexOf('"time"'))).dumps).toBe(1);
});
