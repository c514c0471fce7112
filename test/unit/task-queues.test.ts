import { expect, test } from 'vitest';
import { detailOf } from '../../app/queries/event-detail';
import { findBeside } from '../../app/queries/find-events';
import { fixturePath, fixtureText, reportOf, reportOfText, withSession } from '../support/report';

const groundTruth = [
  ...fixtureText('task-queues/README.md').matchAll(/^\| (\S+\.log) \|[^|]*((?:\| \d+ ){6})\|/gm),
].map(([, file, figures]) => [file, figures.match(/\d+/g)!.map(Number)] as const);

test('the README lists the ground truth', () => expect(groundTruth).toHaveLength(9));

test.each(groundTruth)('%s has the sums of its tot rows, with and without decorators', async (file, expected) => {
  const text = fixtureText(`task-queues/${file}`);
  for (const form of [text, text.replace(/^(?:\[[^\]]*\])+ ?/gm, '')]) {
    const { pauses, queues } = await reportOfText(form);
    const sums = (['tables', 'push', 'pop', 'stealAttempts', 'steals'] as const).map((name) =>
      queues.reduce((sum, queue) => sum + queue[name], 0),
    );
    expect([pauses.count, ...sums]).toEqual(expected);
  }
});

test.each([
  ['jdk25-g1-tree.log', 84 / 148],
  ['jdk25-g1-chain.log', 31 / 1131],
  ['jdk17-g1-tree.log', 86 / 154],
  ['jdk17-g1-chain.log', 51 / 1352],
])('with two queues, every round of %s is an attempt', async (file, success) => {
  expect((await reportOf(fixturePath(`task-queues/${file}`))).queues[0].stealSuccess).toBeCloseTo(success, 9);
});

test('bare tables of both layouts compare by rounds, and maxima come from the rows', async () => {
  const { queues, pauses } =
    await reportOfText(`thr      qpush       qpop     qpop-s   qattempt     qsteal      opush       omax
--- ---------- ---------- ---------- ---------- ---------- ---------- ----------
  0       1000        950          3        200         50         30          7
  1       1000        950          3        200         50         30          9
tot       2000       1900          6        400        100         60         16
some words in between
thr        push         pop    pop-slow  st-attempt    st-empty     st-ctdd  st-success st-ctdd-max st-biasdrop  ovflw-push   ovflw-max
--- ----------- ----------- ----------- ----------- ----------- ----------- ----------- ----------- ----------- ----------- -----------
  0        2000        1900           6         115           5          10         100           2         300           0           0`);
  expect(queues).toMatchObject([
    { layout: 'old', stealSuccess: 0.25, stealsContended: null, overflowMax: 9 },
    { layout: 'new', stealSuccess: 0.25, stealsContended: 10, stealsEmpty: 5, stealAttempts: 115 },
  ]);
  expect(pauses.count).toBeNull();
});

test('one pause can own several tables', async () => {
  const labels = await withSession([fixturePath('task-queues/jdk25-g1-8-workers.log')], ({ runs: [{ run }] }) => {
    let pause = findBeside(run, null, 0, 'next');
    while (detailOf(run, pause)?.title !== 'Pause Full') pause = findBeside(run, pause, 0, 'next');
    return detailOf(run, pause)?.queues?.tables.map(({ label, push }) => [label, push]);
  });
  expect(labels).toEqual([
    ['Oop Queue', 577864],
    ['ObjArrayOop Queue', 1211],
  ]);
});

test('the chain is unbalanced and the tree is not, though both end with even totals', async () => {
  const [tree, chain] = await Promise.all(
    ['tree', 'chain'].map((shape) => reportOf(fixturePath(`task-queues/jdk25-g1-${shape}.log`))),
  );
  expect(tree.workers?.imbalance).toBeLessThan(1.2);
  expect(tree.workers?.idleShare).toBeLessThan(0.01);
  expect(chain.workers?.imbalance).toBeGreaterThan(1.5);
  expect(chain.workers?.idleShare).toBeGreaterThan(0.4);
});
