import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { figuresOf } from '../../app/queries/figures';
import { readTexts } from '../support/read-run';
import { fixturePath, fixtureText, reportOf, reportOfText, withSession } from '../support/report';
import { samplesIn } from '../support/samples';

const locksOf = async (file: string) => (await reportOf(fixturePath(`lcnt/${file}`))).locks;

/** Rows of one lock class as the fixture prints them: tries, collisions and microseconds. */
function printed(file: string, lock: string): number[][] {
  const rows = fixtureText(`lcnt/${file}`)
    .split('\n')
    .map((line) => line.trim().split(/ +/));
  return rows.filter(([name]) => name === lock).map((cells) => [cells.at(-5), cells.at(-4), cells.at(-2)].map(Number));
}

function summed(rows: number[][]) {
  const [tries, collisions, us] = [0, 1, 2].map((column) => rows.reduce((sum, row) => sum + row[column], 0));
  return { tries, collisions, waitMs: expect.closeTo(us / 1000, 6) };
}

test('an uncombined table names the ETS table', async () => {
  expect(await locksOf('none.conflicts-uncombined.txt')).toMatchObject([
    { name: 'db_tab', id: 'sessions', tries: 156916, collisions: 153379, waitMs: 6631.392, evidence: 'measured' },
  ]);
});

test('in a combined table the id is a count, and names nothing', async () => {
  expect(await locksOf('none.conflicts.txt')).toMatchObject([{ name: 'db_tab', id: null, waitMs: 6631.392 }]);
});

test('columns that were not printed are unknown', async () => {
  expect(await locksOf('none.conflicts-print.txt')).toMatchObject([
    { id: 'sessions', tries: null, collisions: 153379 },
  ]);
});

test.each([
  ['write.conflicts-uncombined.txt', 'db_hash_slot', 'sessions'],
  ['catree.conflicts-uncombined.txt', 'erl_db_catree_base_node', null],
])('the stripes in %s are summed', async (file, name, id) => {
  expect(await locksOf(file)).toMatchObject([{ name, id, ...summed(printed(file, name)) }]);
});

test('a quoted atom is given as it is', async () => {
  const { locks } = await reportOfText(
    fixtureText('lcnt/none.conflicts-uncombined.txt').replace('sessions', "'Elixir.Shop.Cart'"),
  );
  expect(locks[0].id).toBe('Elixir.Shop.Cart');
});

test('a header alone means that nothing waited', async () => {
  const { locks, missing } = await reportOf(fixturePath('lcnt/saved-control.conflicts.txt'));
  expect(locks).toEqual([]);
  expect(missing.map(({ view }) => view)).not.toContain('locks');
});

test('numbers cut by narrow columns are refused', async () => {
  await expect(locksOf('none.conflicts-narrow.txt')).rejects.toThrow(/none.conflicts-narrow.txt .*too narrow/);
});

test('one table is untimed, and gives the threads waiting on average', async () => {
  const { locks } = await withSession([fixturePath('lcnt/none.conflicts.txt')], ({ runs: [{ run }] }) =>
    figuresOf(run, null),
  );
  expect(locks.untimed).toBe(true);
  expect(locks.waitingThreads).toBeCloseTo(3.260815, 5);
});

test('the same collection printed twice counts once', async () => {
  const { locks } = await reportOfText(
    fixtureText('lcnt/none.conflicts-uncombined.txt') + fixtureText('lcnt/none.conflicts.txt'),
  );
  expect(locks).toMatchObject([{ waitMs: 6631.392 }]);
});

const withoutDurations = (text: string) => text.replace(/ +(?:duration \[%\]|-{13}|\d+\.\d{4})$/gm, '');
const withoutStamps = (text: string) => text.replace(/^2027.*\n/gm, '');
const forms = [
  ['as printed', (text: string) => text],
  ['without the duration column', withoutDurations],
  ['without stamps', withoutStamps],
] as const;

test.each(forms)('a cleared log, %s, adds up its tables', async (_form, change) => {
  const { locks } = await reportOfText(change(fixtureText('lcnt/periodic-cleared.log')));
  for (const name of ['db_tab', 'db_hash_slot']) {
    expect(locks.find((lock) => lock.name === name)).toMatchObject(summed(printed('periodic-cleared.log', name)));
  }
});

test.each(forms)(
  'a cumulative log, %s, counts each wait once, also of a table that has since died',
  async (_form, change) => {
    const { locks } = await reportOfText(change(fixtureText('lcnt/periodic-cumulative.log')));
    expect(locks.slice(0, 2)).toMatchObject([
      { name: 'db_tab', ...summed([[1312885, 1058541, 36727713]]) },
      { name: 'db_hash_slot', ...summed([[6536318, 99804, 9296174]]) },
    ]);
    expect(
      locks.flatMap(({ tries, collisions, waitMs }) => [tries, collisions, waitMs]).filter((value) => value! < 0),
    ).toEqual([]);
  },
);

test('a range of a cumulative log has only its own waiting', async () => {
  const range = { from: Date.parse('2027-01-02T15:18:20Z'), to: Date.parse('2027-01-02T15:18:24Z') };
  const { locks } = await withSession([fixturePath('lcnt/periodic-cumulative.log')], ({ runs: [{ run }] }) =>
    figuresOf(run, range),
  );
  expect(locks.ranking[0].waitMs).toBeCloseTo((20884074 - 2811854) / 1000, 6);
  expect(locks.waitingThreads).toBeCloseTo((20884074 - 2811854) / 1000 / (24577 - 19220), 2);
});

const sample = (file: string) => fixtureText(`lcnt/${file}`);
const oneWindow = samplesIn('lcnt').filter((file) => file.startsWith('none.') && !file.includes('narrow'));
const sessions = { name: 'db_tab', id: 'sessions', collisions: 153379, waitMs: expect.closeTo(6631.392, 6) };

test.each(samplesIn('lcnt'))('%s has no unread line', async (file) => {
  if (file.endsWith('.lcnt')) expect((await reportOf(fixturePath(`lcnt/${file}`))).warnings).toEqual([]);
  else expect(readTexts(sample(file)).unread).toBe(0);
});

test.each(oneWindow)('%s gives the wait that lcnt:information states', async (file) => {
  expect(await locksOf(file)).toMatchObject([{ collisions: sessions.collisions, waitMs: sessions.waitMs }]);
});

test('all forms of one window count once and name the table, in any order, in one file or many', async () => {
  for (const files of [oneWindow, oneWindow.toReversed()]) {
    expect((await reportOfText(files.map(sample).join(''))).locks).toMatchObject([sessions]);
    expect((await reportOf(...files.map((file) => fixturePath(`lcnt/${file}`)))).locks).toMatchObject([sessions]);
  }
  expect((await locksOf('write.every-form.txt'))[0]).toMatchObject({
    id: 'sessions',
    waitMs: expect.closeTo(1345.232),
  });
});

test('different windows are added, in one file or two', async () => {
  const files = ['none.conflicts.txt', 'saved-write.conflicts.txt'];
  const both = [{ waitMs: 6631.392 }, { waitMs: 5980.097 }];
  expect((await reportOfText(files.map(sample).join(''))).locks).toMatchObject(both);
  expect((await reportOf(...files.map((file) => fixturePath(`lcnt/${file}`)))).locks).toMatchObject(both);
});

test('the tables of single stripes add up to their class, also when they are printed twice', async () => {
  const text = sample('write.inspect-db_hash_slot-locations.txt');
  const expected = { id: 'sessions', ...summed(printed('write.conflicts.txt', 'db_hash_slot')) };
  expect((await reportOfText(text)).locks).toMatchObject([expected]);
  expect((await reportOfText(text + text)).locks).toMatchObject([{ waitMs: expected.waitMs }]);
});

test('what a short list of named locks leaves out of its class is kept, without a name', async () => {
  const firstStripe = sample('write.conflicts-uncombined.txt').split('\n').slice(0, 3).join('\n');
  expect((await reportOfText(`${sample('write.conflicts.txt')}${firstStripe}`)).locks).toMatchObject([
    { id: 'sessions', waitMs: 3522.279 },
    { name: 'db_hash_slot', id: null, waitMs: expect.closeTo(5810.73 - 3522.279) },
    { name: 'run_queue' },
  ]);
});

test.each([
  ['none', 'db_tab'],
  ['write', 'db_hash_slot'],
])('saved-%s.lcnt has what lcnt printed of it, and the table’s name', async (mode, name) => {
  const { collisions, waitMs } = summed(printed(`saved-${mode}.conflicts.txt`, name));
  const paths = ['.conflicts.txt', '.lcnt'].map((ending) => fixturePath(`lcnt/saved-${mode}${ending}`));
  expect((await reportOf(paths[1])).locks).toMatchObject([{ name, id: 'sessions', collisions, waitMs }]);
  expect((await reportOf(...paths)).locks).toMatchObject([{ id: 'sessions', waitMs }]);
});

test('a saved file in which nothing waited says so, and one that is cut is refused', async () => {
  expect(await locksOf('saved-control.lcnt')).toEqual([]);
  const bytes = readFileSync(fixturePath('lcnt/saved-none.lcnt'));
  await expect(reportOfText(bytes.subarray(0, 5000))).rejects.toThrow(/cut short/);
});

test('columns can come in any order', async () => {
  const text = '  time [us]       id   lock\n ----------      ---  -----\n    6631392 sessions db_tab\n';
  expect((await reportOfText(text)).locks).toMatchObject([{ name: 'db_tab', id: 'sessions', waitMs: 6631.392 }]);
});

test.each([
  ['a number that fills its column', sample('none.conflicts.txt').replace('21  156916', '2115691600'), /too narrow/],
  ['joined headings', '         locktime [\n        -----------\n db_hash_slot134523\n', /too narrow/],
  ['a row that lost a cell', sample('none.conflicts.txt').replace(' 97.7459', ''), /cannot be read/],
  ['a row that ends early', sample('none.conflicts.txt').slice(0, -3), /cannot be read/],
  ['no times or collisions', '   lock  #tries\n  ----- -------\n db_tab  156916\n', /without their times/],
  ['a term that the shell shortened', sample('none.rt_collect-db.txt').replace(',0,0,0,0,', ',...,'), /cut short/],
  ['half a term', sample('none.rt_collect-db.txt').slice(0, 2000), /cut short/],
])('%s is refused, also in a shared file', async (_fault, text, reason) => {
  await expect(reportOfText(text)).rejects.toThrow(reason);
  await expect(reportOfText(readTexts(text).shared)).rejects.toThrow(reason);
});

test('wrapped output reads the same', async () => {
  const quoted = oneWindow.map(sample).join('').replace(/^/gm, '> ');
  expect(await reportOfText(quoted)).toMatchObject({ locks: [sessions], sources: [{ unreadLines: 0 }] });
});

test('stamps and the service’s lines right after a table are no rows of it', () => {
  const empty = sample('saved-control.conflicts.txt');
  const { run, unread } = readTexts(`2027-01-02T15:19:00Z\n${empty}2027-01-02T15:19:01Z\n${empty}retry 3\n`);
  expect([unread, [...run.sources[0].problems], run.alignment.clock]).toEqual([1, [], 'wall']);
});

test('a cumulative log without stamps gives each table the time since the last', () => {
  const [{ tables }] = readTexts(withoutStamps(sample('periodic-cumulative.log'))).run.sources[0].datasets;
  const { columns, length } = tables.lockSamples;
  // The stamps were written a little after each collection.
  expect(columns.duration[length - 7]).toBeCloseTo(24577 - 19220, -3);
});
