import { expect, test } from 'vitest';
import { figuresOf } from '../../app/queries/figures';
import { fixturePath, fixtureText, reportOf, reportOfText, withSession } from '../support/report';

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
  expect(await locksOf('none.conflicts-uncombined.txt')).toEqual([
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
