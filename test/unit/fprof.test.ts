import { describe, expect, test } from 'vitest';
import { scheduledOut } from '../../app/findings/profiles/scheduled-out';
import type { Run } from '../../app/model/run';
import { callsOf, functionRows } from '../../app/queries/functions';
import { readTexts } from '../support/read-run';
import { fixtureText } from '../support/report';
import { samplesIn } from '../support/samples';

const sample = (name: string) => fixtureText(`fprof/${name}`);
const rowsOf = (...texts: string[]) => functionRows(readTexts(...texts).run);
const rowIn = (run: Run, name: string) => functionRows(run).find((row) => row.name === name);
const contended = sample('otp25-contended.analysis');
const paragraphs = contended.split('\n\n');
const selectParagraph = paragraphs.find((text) => text.includes(' { {ets,select,2}'))!;

describe.each(samplesIn('fprof'))('%s', (name) => {
  const text = sample(name);
  const { run, unread, shared } = readTexts(text);
  const rows = functionRows(run);

  test('adds up to the totals that fprof printed', () => {
    const [, calls, , ownMs] = /(?:\{ totals,|^Total) +(\d+),? *([\d.]+),? *([\d.]+)/m.exec(text)!.map(Number);
    expect(unread).toBe(0);
    expect(rows.reduce((sum, row) => sum + row.calls, 0)).toBe(calls);
    expect(rows.reduce((sum, row) => sum + row.ownMs, 0)).toBeCloseTo(ownMs, 2);
  });

  test('splits each time into parts that add up, where callees are listed', () => {
    for (const { split, accMs } of rows.filter(({ pseudo }) => !pseudo)) {
      if (/no-callers|mix-plain|mix-details/.test(name)) expect(split).toBeNull();
      else expect(split!.ownMs + split!.calleesMs + split!.scheduledOutMs + split!.gcMs).toBeCloseTo(accMs, 2);
    }
  });

  if (/contended\.a|preempted|read|write|both/.test(name)) {
    test('has 800 suspends, contended or not', () => {
      expect(rowIn(run, 'ets:select/2')).toMatchObject({ calls: 200, suspends: 800 });
      expect(scheduledOut.check(run, null)).toMatchObject({
        status: 'found',
        advice: expect.stringContaining('neither proves nor excludes lock contention'),
      });
    });
  }

  test('reads the same from what is shared, which has no spawn arguments', () => {
    expect(shared).not.toContain('#Fun');
    expect(rowsOf(shared)).toEqual(rows);
  });

  test.each([
    ['a mail', (line: string) => `> ${line}`],
    ['syslog', (line: string) => `Jan  2 15:00:00 host app[1]: ${line}`],
    ['Docker', (line: string) => JSON.stringify({ log: `${line}\n` })],
  ])('reads the same inside %s', (_wrapper, wrap) => {
    expect(rowsOf(text.split('\n').map(wrap).join('\n'))).toEqual(rows);
  });
});

test('a function has its figures, callers, callees and line', () => {
  const { run } = readTexts(contended);
  expect(rowIn(run, 'ets:select/2')).toEqual({
    ...{ name: 'ets:select/2', pseudo: false, calls: 200, accMs: 19676.396, ownMs: 128.553 },
    ...{ suspends: 800, suspendedMs: 19547.558 },
    split: { ownMs: 128.553, calleesMs: 0, scheduledOutMs: 19547.558, gcMs: 0.285 },
  });
  expect(callsOf(run, 'ets:select/2')).toMatchObject({
    callers: [{ name: 'wl:get_values/1', calls: 200, accMs: 19676.396, ownMs: 128.553 }],
    callees: [{ name: 'suspend' }, { name: 'garbage_collect', calls: 17 }],
    line: contended.split('\n').findIndex((line) => line.startsWith(' { {ets,select,2}')) + 1,
  });
  expect(callsOf(run, 'no:such/0')).toBeNull();
});

test('one trace counts once, in however many analyses and files', () => {
  const forms = ['no-callers', 'totals-details', 'cols120'].map((form) => sample(`otp25-contended.${form}.analysis`));
  expect(rowsOf(...forms, contended)).toEqual(rowsOf(contended));
  expect(rowsOf(forms.join('') + contended)).toEqual(rowsOf(contended));
  expect(rowsOf(`${selectParagraph}\n${contended}${selectParagraph}`)).toEqual(rowsOf(contended));
});

test('processes are summed to what fprof’s own totals section says, also where its heading is cut off', () => {
  const withTotals = sample('otp25-processes.totals-details.analysis');
  const byName = (text: string) => Object.fromEntries(rowsOf(text).map((row) => [row.name, row]));
  expect(byName(sample('otp25-processes.analysis'))).toEqual(byName(withTotals));
  expect(byName(withTotals.slice(withTotals.indexOf('{[')))).toEqual(byName(withTotals));
});

test.each([30, 50, 60, 72])('a quoted excerpt that a mail program wrapped at %i columns is read', (width) => {
  const wrapped = selectParagraph
    .replace(/ +$/gm, '')
    .replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) +`, 'g'), '$1\n');
  const { run, shared } = readTexts(`Hello,\n${wrapped.replace(/^/gm, '> ')}\n> Thanks\n`);
  expect(functionRows(run)).toEqual([rowIn(readTexts(contended).run, 'ets:select/2')]);
  expect(rowsOf(shared)).toEqual(functionRows(run));
  expect(scheduledOut.check(run, null)?.evidence).toContain('800 times, for 19,547.6 of 19,676.4 ms');
});

test('a list of callees that was cut says nothing about suspends', () => {
  const cut = contended.slice(0, contended.indexOf(' [{suspend'));
  const snipped = selectParagraph.replace(/ \[\{suspend.*\n {2}/, ' [');
  for (const { run } of [readTexts(cut), readTexts(snipped)]) {
    expect(rowIn(run, 'ets:select/2')).toMatchObject({ suspends: null, suspendedMs: null, split: null });
    expect(scheduledOut.check(run, null)?.status).toBe('unchecked');
  }
});

test('the paragraph of suspend alone says where', () => {
  const { run } = readTexts(paragraphs.find((text) => text.includes(' { suspend'))!);
  expect(scheduledOut.check(run, null)?.title).toContain('19,547.6 ms under ets:select/2');
});

test('quoted atoms and names over several lines are read', () => {
  const text = `{  {'Elixir.Shop',\n '-run/1-fun-0-',\n 1},12345678,123456.789,1.000}.\n{  {m,'a,\\'}',0},1,0.001,0.001}.`;
  expect(rowsOf(text)).toMatchObject([{ name: 'Shop.-run/1-fun-0-/1', calls: 12345678 }, { name: "m:a,'}/0" }]);
});

test('mix’s names are those of an analysis, and names that were cut alike stay apart', () => {
  const rows = rowsOf(sample('mix-plain.txt'));
  expect(rows.find(({ name }) => name === 'ets:select/2')).toMatchObject({ calls: 20, accMs: 7.713, suspends: null });
  expect(rows.filter(({ name }) => name.startsWith('Shop.Cart')).map(({ accMs }) => accMs)).toEqual([7.895, 7.852]);
  expect(callsOf(readTexts(sample('mix-callers-details.txt')).run, 'Shop.run/1')).toMatchObject({
    callers: [{ name: 'anonymous fn/1 in :elixir_compiler_0.__FILE__/1' }],
    callees: [{ name: 'Enum.each/2', accMs: 7.686 }, { name: 'erlang:spawn/1' }],
  });
});

test('other terms and tables are not taken for a profile', () => {
  const { run, unread } = readTexts('{price, 3, 1.500, 2.500}.\n[ ]}.\nTotal 3 1.500 2.500\nDone!\n%\n');
  expect([run.sources[0].datasets, unread]).toEqual([[], 5]);
});

test('the callees of a lost row in mix’s table go to no other function', () => {
  const { run } = readTexts(sample('mix-callers-details.txt').replace(/^ {2}Enum.each.*<--/m, ''));
  expect(callsOf(run, 'Shop.run/1')?.callees).toHaveLength(2);
});
