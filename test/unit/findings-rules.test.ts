import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findingsOf } from '../../app/findings/findings';
import { rules } from '../../app/findings/rules';
import { findByRef } from '../../app/queries/find-events';
import { fixturePath, reportOf, withSession } from '../support/report';

const recorded = (name: string) => `findings/${name}${name.includes('.') ? '' : '.log'}.gz`;

/** For each rule: evidence that trips it, evidence that comes near, and what the finding must say of the first. */
const CASES: Record<string, [trips: string, near: string, says: RegExp]> = {
  'stopped-time': [recorded('stacks'), recorded('turnover-g1'), /ThreadDump.*not GC/],
  'long-pause': [recorded('explicit'), recorded('weak-drain1000'), /444 ms/],
  'long-remark': ['legacy/jdk8-weak-g1-serialref.log', recorded('weak-drain1000'), /722 ms.*GC ref-proc/],
  'full-gc-spiral': [recorded('leak-parallel'), recorded('tight'), /of 61 MiB.*GC\.heap_dump/],
  'fallback-full-gc': [recorded('leak-g1'), recorded('explicit'), /G1 Compaction Pause.*G1ReservePercent/],
  'evacuation-failure': [recorded('leak-g1'), recorded('turnover-g1'), /of 64 MiB/],
  'allocation-stall': ['jvm/jdk25-zgc-stalls.log', recorded('turnover-z'), /39 allocation stalls/],
  'degenerated-gc': ['jvm/jdk17-shenandoah-degenerated.log', recorded('turnover-shenandoah'), /76\.4 ms/],
  'concurrent-mode-failure': [recorded('leak-cms'), recorded('turnover-cms'), /CMSInitiatingOccupancyFraction/],
  'rising-live-set': [recorded('leak-g1'), recorded('turnover-g1'), /from 31 MiB to 61 MiB/],
  'tight-heap': [recorded('tight'), recorded('turnover-parallel'), /52 MiB/],
  'metaspace-pressure': [recorded('metaspace'), recorded('metaspace-start'), /MaxMetaspaceSize/],
  'humongous-allocation': [recorded('humongous'), recorded('few-humongous'), /G1HeapRegionSize/],
  'allocation-churn': [recorded('churn'), recorded('healthy-jdk21-parallel'), /-Xmn/],
  'premature-promotion': [recorded('churn'), recorded('healthy-jdk25-serial'), /-Xmn/],
  'slow-reference-processing': [
    'legacy/jdk8-weak-g1-serialref.log',
    recorded('weak-drain1000'),
    /1,500,000 weak references.*G1RefProcDrainInterval=1000/,
  ],
  'worker-imbalance': ['task-queues/jdk25-g1-chain.log', 'task-queues/jdk25-g1-tree.log', /linked list/],
  'explicit-gc': [recorded('explicit'), recorded('one-explicit-gc'), /5 full collections.*ExplicitGCInvokesConcurrent/],
  'tool-pause': [recorded('histogram'), recorded('explicit'), /class histogram/],
  'gc-locker': [recorded('gc-locker'), recorded('healthy-jdk11-serial'), /GCLocker/],
  'gc-starved': [recorded('frozen'), recorded('first-touch'), /1\.88 s used 60 ms of user.*-Xlog:async/],
  'kernel-time': [recorded('first-touch'), recorded('frozen'), /230 ms of system.*AlwaysPreTouch/],
  'collector-misfit': [recorded('churn'), recorded('healthy-jdk25-serial'), /Serial collector uses one of 2 CPUs/],
  'slow-time-to-safepoint': [recorded('counted-loop'), recorded('stacks'), /613 ms.*UseCountedLoopSafepoints/],
  'long-vm-operation': [recorded('stacks'), recorded('counted-loop'), /ThreadDump stopped the VM for 22\.1 s/],
  'lock-contention': ['beam-samples/lcnt-contended.jsonl', 'lcnt/saved-control.lcnt', /ETS table sessions/],
  'long-process-gc': [recorded('big-heap.jsonl'), 'sched/otp25-sysmon.terms.log', /big_heap/],
  'long-schedule': [recorded('bignum.jsonl'), 'beam-samples/stock-busy.jsonl', /bignum/],
  'run-queue-backlog': [recorded('backlog.jsonl'), 'beam-samples/stock-busy.jsonl', /101 processes/],
  'mailbox-backlog': [recorded('backlog.jsonl'), 'beam-samples/stock-busy.jsonl', /slow_consumer.*5,000/],
  'scheduled-out': ['fprof/otp25-contended.analysis', 'fprof/otp25-processes.analysis', /ets:select/],
  deadlock: ['threads/load-jdk17.txt', recorded('blocked-threads.txt'), /dead-a/],
  'false-sharing': ['findings/made-up-false-sharing.txt', 'findings/made-up-true-sharing.txt', /0x7f0000001040/],
};

test('every rule that can find something has a case', () => {
  expect([...Object.keys(CASES), 'missing-evidence'].sort()).toEqual(rules.map(({ name }) => name).sort());
});

test('rules lead only to rules that exist', () => {
  const names = rules.map(({ name }) => name);
  for (const { name, leadsTo = [] } of rules) expect(names, name).toEqual(expect.arrayContaining([...leadsTo]));
});

describe.each(Object.entries(CASES))('%s', (name, [trips, near, says]) => {
  test('is found, links to an event, and is still found in its own range', () =>
    withSession([fixturePath(trips)], ({ runs: [{ run }] }) => {
      const finding = findingsOf(run, null).find(({ rule }) => rule === name)!;
      expect(finding.status).toBe('found');
      expect(`${finding.title} ${finding.evidence} ${finding.advice}`).toMatch(says);
      if (finding.event) expect(findByRef(run, finding.event)).not.toBeNull();
      if (finding.range) expect(findingsOf(run, finding.range).find(({ rule }) => rule === name)?.status).toBe('found');
    }));

  test('is clear where it only comes near', async () => {
    const { findings } = await reportOf(fixturePath(near));
    expect(findings.find(({ rule }) => rule === name)?.status).toBe('clear');
  });
});

const logs = readdirSync(fixturePath('findings'));

test.each(logs.filter((name) => /^(?:healthy|warm-up|turnover|one-|few-)/.test(name)))(
  '%s has no finding',
  async (name) => {
    const { findings } = await reportOf(fixturePath(`findings/${name}`));
    expect(findings.filter(({ status }) => status === 'found')).toEqual([]);
  },
);

test.each(logs.filter((name) => name.startsWith('leak')))(
  '%s is one incident, with the leak as its cause',
  async (name) => {
    const found = (await reportOf(fixturePath(`findings/${name}`))).findings.filter(({ status }) => status === 'found');
    expect(found[0]).toMatchObject({ rule: 'rising-live-set', severity: 'severe' });
    expect(found.length).toBeGreaterThan(1);
    expect(new Set(found.map(({ incident }) => incident))).toEqual(new Set([1]));
  },
);

const foundIn = async (name: string) =>
  (await reportOf(fixturePath(recorded(name)))).findings.filter(({ status }) => status === 'found');

test('an overloaded host is blamed, and not the allocation or the young generation', async () => {
  const found = await foundIn('crowded-host');
  expect(found.map(({ rule }) => rule)).toEqual(['gc-starved', 'long-pause', 'stopped-time']);
  expect(found[1].advice).toContain('look at the host');
});

test.each(['crowded-leak-g1', 'crowded-leak-parallel'])('%s is a leak, and no fault of the workers', async (name) => {
  const found = (await foundIn(name)).map(({ rule }) => rule);
  expect(found).toContain('rising-live-set');
  expect(found).not.toContain('worker-imbalance');
});
