import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { join } from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import type { NodeTarget } from '../../app/api/nodes';
import type { Finding } from '../../app/findings/rule';
import type { RunReport } from '../../app/queries/report';
import { parseLine, type Reading, type Readings } from '../../app/readers/beam/samples/tick';
import { attachNode } from '../../main/sources/beam/attach';
import { listNodes } from '../../main/sources/beam/discovery';
import type { FeedGroup } from '../../main/sources/feed';
import { Cluster, lacksErlang, lacksLcntVm, type NodeOptions, type TestNode } from '../support/beam';
import { contentsOf } from '../support/recorded';
import { reportOfText } from '../support/report';
import { scratchFolder } from '../support/scratch';

const UNTOUCHED = '[{accounting,false},{wall_time,false},{monitor,false},{guests,0}]';
const PATIENTLY = { timeout: 30_000, interval: 200 };

/** Follows a node as the engine does, and keeps its samples. */
class Watcher {
  text = '';

  private constructor(readonly group: FeedGroup & { name: string }) {}

  static async attach(target: NodeTarget): Promise<Watcher> {
    const group = await attachNode(target, new AbortController().signal);
    onTestFinished(() => group.detach?.());
    return new Watcher(group);
  }

  /** Of all that has come so far. */
  async report(): Promise<RunReport> {
    const push = async (chunk: Uint8Array): Promise<void> => void (this.text += Buffer.from(chunk).toString());
    await this.group.feeds[0].poll({ beginFile: async () => {}, push }, new AbortController().signal);
    return reportOfText(this.text);
  }

  /** As of the last report. */
  all<Part extends keyof Readings>(part: Part): Reading<Part>[] {
    const lines = this.text.trimEnd().split('\n');
    return lines.flatMap((line) => (parseLine(line) as Readings)[part] ?? []) as Reading<Part>[];
  }

  /** The first report that passes `check`, which throws until then. */
  async until(check: (report: RunReport) => unknown, limitMs = 60_000): Promise<RunReport> {
    for (const deadline = performance.now() + limitMs; ; await sleep(300)) {
      const report = await this.report();
      try {
        check(report);
        return report;
      } catch (error) {
        if (performance.now() > deadline) throw error;
      }
    }
  }
}

let cluster: Cluster;

async function watch(options?: NodeOptions): Promise<{ node: TestNode; watcher: Watcher }> {
  const node = await cluster.startNode(options);
  return { node, watcher: await Watcher.attach({ node: node.name, cookie: node.cookie }) };
}

function startClient(node: TestNode, home: string): ChildProcessWithoutNullStreams {
  const cli = join(import.meta.dirname, '../../main/cli/main.ts');
  const args = ['--import', 'tsx', cli, 'watch', '--beam', node.name, '--cookie-file', node.cookieFile];
  const client = spawn(process.execPath, args, { env: { ...process.env, STALLSIGHT_HOME: home } });
  onTestFinished(() => void client.kill('SIGKILL'));
  return client;
}

const contention = ({ findings }: RunReport): Finding => findings.find(({ rule }) => rule === 'lock-contention')!;
const samples = (report: RunReport): number => report.schedulers?.samples ?? 0;
const blindSpots = (report: RunReport): string => report.blindSpots.map(({ text }) => text).join('\n');
const countOf = (part: string, { text }: Watcher): number => text.split(`"${part}":{`).length - 1;
const flagsOf = (node: TestNode) => expect.poll(() => node.evaluate('faults:flags()'), PATIENTLY);

describe.skipIf(lacksErlang)(`a real node ${lacksErlang}`, () => {
  beforeAll(async () => {
    cluster = await Cluster.start();
    vi.stubEnv('ERL_EPMD_PORT', cluster.env.ERL_EPMD_PORT);
  }, 60_000);
  afterEach(() => cluster.stopNodes());
  afterAll(() => cluster.stop());

  describe('on a stock VM', () => {
    test('has its contended table suspected, with the way to measure it', async () => {
      const { node, watcher } = await watch();
      await node.start('contended');
      const report = await watcher.until(
        (report) => expect(contention(report).title).toMatch(/suspected.*sessions/),
        90_000,
      );
      expect(report.locks).toContainEqual(
        expect.objectContaining({ id: 'sessions', evidence: 'suspected', waitMs: null }),
      );
      expect(contention(report).advice).toMatch(/\{write_concurrency, true\}.*-emu_type lcnt/);
    });

    test('is not accused for being busy', async () => {
      const { node, watcher } = await watch();
      await node.start('busy');
      const report = await watcher.until(() => expect(countOf('signs', watcher)).toBeGreaterThan(6), 90_000);
      expect(report.schedulers?.utilisation).toBeGreaterThan(0.5);
      expect(contention(report).status).toBe('unchecked');
    });

    test('has empty run queues when it is idle', async () => {
      const { watcher } = await watch();
      const report = await watcher.until((report) => expect(samples(report)).toBeGreaterThan(5));
      expect(report.schedulers?.meanQueueLength).toBeLessThan(0.5);
      expect(report.schedulers?.microstates[0]).toMatchObject({ type: 'normal', measuredShare: 1 });
    });

    test('shows the pauses of a big heap, which never count as stopping the world', async () => {
      const { node, watcher } = await watch({ schedulers: 2 });
      await node.start('big_heap');
      const report = await watcher.until(({ pausedThreads, threadPauses }) => {
        expect(pausedThreads.map(({ name }) => name)).toContain('big_heap');
        expect(threadPauses.map(({ name }) => name)).toContain('Long GC');
      });
      expect(report.pauses.totalMs ?? 0).toBe(0);
      expect(report.vm).toMatchObject({ runtime: 'BEAM', version: expect.stringMatching(/^\d+$/) });
    });

    test('shows no made-up length for a collection that was under way when we attached', async () => {
      const { watcher } = await watch({ faults: ['endless_collections'], schedulers: 2 });
      await watcher.until(({ threadPauses }) => expect(threadPauses.map(({ name }) => name)).toContain('Long GC'));
      const starts = watcher.all('pauses').flatMap(({ events }) => events.map(({ at, ms }) => at - ms));
      expect(Math.min(...starts)).toBeGreaterThanOrEqual(watcher.all('attached')[0].at);
    });

    test('shows no sleep for a dirty scheduler that was at work when we attached', async () => {
      const node = await cluster.startNode({ schedulers: 1 });
      await node.evaluate('Job = spawn(erts_debug, dirty_cpu, [wait, 600000]), put(job, Job)');
      await expect
        .poll(() => node.evaluate('process_info(get(job), [current_function, status])'), PATIENTLY)
        .toMatch(/dirty_cpu.*running/);
      const watcher = await Watcher.attach({ node: node.name, cookie: node.cookie });
      const { schedulers } = await watcher.until((report) => expect(samples(report)).toBeGreaterThan(1));
      expect(schedulers?.schedulers.find(({ type }) => type === 'dirty cpu')?.utilisation).toBeGreaterThan(0.9);
      const types = schedulers?.microstates.map(({ type }) => type);
      expect(types).toContain('normal');
      expect(types).not.toContain('dirty cpu');
    });

    test('lists no mailbox of ours among the service’s', async () => {
      const { node, watcher } = await watch();
      await watcher.until((report) => expect(samples(report)).toBeGreaterThan(1));
      await node.evaluate(
        'erlang:suspend_process(whereis(stallsight_keeper)), stallsight_keeper ! unread, register(late, spawn(timer, sleep, [infinity])), late ! unread',
      );
      const owners = ({ schedulers }: RunReport) => schedulers?.mailboxes.map(({ process }) => process);
      const report = await watcher.until((report) => expect(owners(report)).toContain('late'));
      expect(owners(report)).not.toContain('stallsight_keeper');
    });

    test('shows a backlog and the longest mailbox, and keeps no cookie or message', async () => {
      const { node, watcher } = await watch({ schedulers: 2 });
      await node.start('backlog');
      await watcher.until(({ schedulers }) => {
        expect(schedulers?.maxQueueLength).toBeGreaterThan(80);
        expect(schedulers?.mailboxes[0]).toMatchObject({ process: 'slow_consumer', maxMessages: 5000 });
      });
      expect(watcher.text).not.toContain(node.cookie);
      expect(watcher.text).not.toContain('private message');
    });

    test('has 100,000 processes and 5,000 tables looked at in turn, and says so', async () => {
      const { watcher } = await watch({ faults: ['crowd'], schedulers: 2 });
      await watcher.until((report) => expect(blindSpots(report)).toMatch(/many tables[^]*many processes/));
    });
  });

  describe('that collects very often', () => {
    const OFTEN: NodeOptions = { faults: ['{throughput, 233}'], schedulers: 2 };
    const restsOf = (watcher: Watcher): string =>
      watcher
        .all('schedulers')
        .map(({ rested }) => (rested ? 'r' : 'M'))
        .join('');

    test('has its microstates measured at times, says so, and loses no long collection in between', async () => {
      const { node, watcher } = await watch(OFTEN);
      await flagsOf(node).toContain('{accounting,false},{wall_time,true}');
      await node.start('big_heap');
      const report = await watcher.until(({ pausedThreads }) => {
        expect(restsOf(watcher)).toMatch(/^M+r+M/);
        expect(pausedThreads.map(({ name }) => name)).toContain('big_heap');
      }, 90_000);
      const [{ type, measuredShare, shares }] = report.schedulers!.microstates;
      expect(type).toBe('normal');
      expect(measuredShare).toBeLessThan(1);
      expect(shares.gc).toBeGreaterThan(0.05);
      expect(blindSpots(report)).toContain('microstates for only a part of the time');
      const rested = watcher.all('schedulers').filter(({ rested }) => rested);
      expect(rested.flatMap(({ threads }) => threads.flatMap(([, , , , states]) => states ?? []))).toEqual([]);
      expect(rested.map(({ threads: [[, , utilisation]] }) => utilisation)).not.toContain(null);
      await watcher.group.detach?.();
      await flagsOf(node).toBe(UNTOUCHED);
    });

    test('keeps accounting on for a client of an older version, which only joins', async () => {
      const { node, watcher } = await watch(OFTEN);
      await flagsOf(node).toContain('{accounting,false},{wall_time,true}');
      await node.evaluate('put(older, spawn(timer, sleep, [infinity])), stallsight_keeper ! {join, get(older)}');
      const before = samples(await watcher.report());
      await watcher.until((report) => expect(samples(report)).toBeGreaterThan(before + 1));
      expect(await node.evaluate('faults:flags()')).toContain('{accounting,true}');
      await node.evaluate('exit(get(older), kill)');
      await flagsOf(node).toContain('{accounting,false},{wall_time,true}');
    });

    test('has accounting that it switched on itself read throughout, and left on', async () => {
      const node = await cluster.startNode(OFTEN);
      await node.evaluate('erlang:system_flag(microstate_accounting, true)');
      const watcher = await Watcher.attach({ node: node.name, cookie: node.cookie });
      await watcher.until((report) => expect(samples(report)).toBeGreaterThan(4));
      expect(restsOf(watcher)).toMatch(/^M+$/);
      await watcher.group.detach?.();
      await flagsOf(node).toBe('[{accounting,true},{wall_time,false},{monitor,false},{guests,0}]');
    });

    test('keeps accounting that it switches on while ours rests', async () => {
      const { node, watcher } = await watch(OFTEN);
      const switchOn = 'erlang:system_flag(microstate_accounting, true)';
      await flagsOf(node).toContain('{accounting,false},{wall_time,true}');
      await expect.poll(() => node.evaluate(switchOn), PATIENTLY).toBe('false');
      await watcher.group.detach?.();
      await flagsOf(node).toBe('[{accounting,true},{wall_time,false},{monitor,false},{guests,0}]');
    });
  });

  describe.skipIf(lacksLcntVm)(`on a lock-counting VM ${lacksLcntVm}`, () => {
    test('has the waits for its table measured, and its counters left alone', async () => {
      const { node, watcher } = await watch({ lcnt: true });
      const state = '{lcnt:rt_mask(), lcnt:rt_opt({copy_save, false})}';
      const before = await node.evaluate(
        `put(window, element(1, proplists:get_value(duration, lcnt:rt_collect()))), ${state}`,
      );
      await node.start('contended');
      const report = await watcher.until((report) =>
        expect(contention(report).title).toMatch(/on the ETS table sessions/),
      );
      expect(contention(report).title).not.toContain('suspected');
      expect(report.locks[0]).toMatchObject({ name: 'db_tab', id: 'sessions', evidence: 'measured' });
      expect(report.locks[0].about).toMatch(/^set, 5,000 objects, no concurrency options/);
      expect(await node.evaluate(state)).toBe(before);
      expect(await node.evaluate('element(1, proplists:get_value(duration, lcnt:rt_collect())) > get(window)')).toBe(
        'true',
      );
    });

    test('has the stripes of a table summed, and is not told to turn on what is on', async () => {
      const { node, watcher } = await watch({ lcnt: true });
      await node.start('{contended, [set, {write_concurrency, true}]}');
      const report = await watcher.until(({ locks }) =>
        expect(locks.map(({ name }) => name)).toContain('db_hash_slot'),
      );
      expect(report.locks.filter(({ name }) => name === 'db_hash_slot')).toMatchObject([
        { id: 'sessions', about: 'set, 5,000 objects, write_concurrency' },
      ]);
      expect(contention(report).advice).not.toContain('{write_concurrency');
    });

    test('has no table accused for being busy, and no negative after lcnt:clear', async () => {
      const { node, watcher } = await watch({ lcnt: true });
      await node.start('busy');
      await watcher.until(() => expect(countOf('locks', watcher)).toBeGreaterThan(0));
      await node.evaluate('erts_debug:lcnt_clear()');
      const report = await watcher.until(() => expect(countOf('locks', watcher)).toBeGreaterThan(2));
      expect(contention(report).title).not.toContain('sessions');
      expect(report.sources[0].unreadLines).toBe(0);
    });

    test('is charged with no wait that our own questions caused', async () => {
      const { node, watcher } = await watch({ lcnt: true });
      await node.start('hoarding');
      const report = await watcher.until(() => expect(countOf('locks', watcher)).toBeGreaterThan(6));
      expect(report.locks.filter(({ id }) => id === 'hoard')).toEqual([]);
    });

    test('is not cleared while the nodes of a contended ordered_set take their counters with them', async () => {
      const { node, watcher } = await watch({ lcnt: true });
      await node.start('{contended, [ordered_set, {write_concurrency, true}]}');
      const report = await watcher.until((report) => expect(blindSpots(report)).toContain('lower bound'));
      expect(contention(report).status).not.toBe('clear');
    });

    test('is told when its mask leaves ETS out', async () => {
      const { node, watcher } = await watch({ lcnt: true });
      await node.evaluate('lcnt:rt_mask([scheduler])');
      await watcher.until((report) => expect(blindSpots(report)).toContain('its mask left out ETS'));
      expect(await node.evaluate('lcnt:rt_mask()')).toBe('[scheduler]');
    });
  });

  describe('as a host', () => {
    test('has everything restored after kill -9 of the client, and logs nothing', async () => {
      const node = await cluster.startNode();
      const client = startClient(node, scratchFolder());
      await flagsOf(node).toContain('{accounting,true},{wall_time,true}');
      expect(await node.evaluate('{nodes(), length(nodes(hidden))}')).toBe('{[],1}');
      client.kill('SIGKILL');
      await flagsOf(node).toBe(UNTOUCHED);
      expect(node.log).toEqual([]);
    });

    test('has its cookie in no session and no output', async () => {
      const [node, home] = [await cluster.startNode(), scratchFolder()];
      const client = startClient(node, home);
      const output = Promise.all([textOf(client.stdout), textOf(client.stderr)]);
      await expect.poll(() => contentsOf(home), PATIENTLY).toContain('"schedulers"');
      const recorded = contentsOf(home);
      client.kill('SIGINT');
      expect([recorded, ...(await output), contentsOf(home)].join()).not.toContain(node.cookie);
      await flagsOf(node).toBe(UNTOUCHED);
    });

    test('serves two clients, and is restored only when both have gone', async () => {
      const { node, watcher: first } = await watch({ schedulers: 2 });
      const second = await Watcher.attach({ node: node.name, cookie: node.cookie });
      await second.until((report) => expect(samples(report)).toBeGreaterThan(0));
      await first.group.detach?.();
      await node.start('big_heap');
      await second.until(({ pausedThreads }) => expect(pausedThreads.map(({ name }) => name)).toContain('big_heap'));
      expect(await node.evaluate('faults:flags()')).toContain('{accounting,true},{wall_time,true}');
      await second.group.detach?.();
      await flagsOf(node).toBe(UNTOUCHED);
    });

    test('keeps its own system monitor and accounting', async () => {
      const node = await cluster.startNode();
      const monitor = await node.evaluate(
        'erlang:system_flag(microstate_accounting, true), ' +
          'erlang:system_monitor(spawn(timer, sleep, [infinity]), [{long_gc, 500}]), erlang:system_monitor()',
      );
      const watcher = await Watcher.attach({ node: node.name, cookie: node.cookie });
      const report = await watcher.until(() => expect(countOf('pauses', watcher)).toBeGreaterThan(0));
      expect(blindSpots(report).includes('system monitor of its own')).toBe(Number(report.vm.version) < 28);
      await watcher.group.detach?.();
      await flagsOf(node).toBe('[{accounting,true},{wall_time,false},{monitor,true},{guests,0}]');
      expect(await node.evaluate('erlang:system_monitor()')).toBe(monitor);
    });

    test('is restored even if someone kills the keeper of its flags', async () => {
      const { node, watcher } = await watch();
      await watcher.until(() => expect(countOf('pauses', watcher)).toBeGreaterThan(0));
      await node.evaluate('exit(whereis(stallsight_keeper), kill)');
      await expect.poll(() => node.evaluate('is_pid(whereis(stallsight_keeper))'), PATIENTLY).toBe('true');
      await watcher.group.detach?.();
      await flagsOf(node).toBe(UNTOUCHED);
    });

    test('does not hang when it calls every connected node', async () => {
      const { node } = await watch();
      expect(await node.evaluate('[net_adm:ping(Guest) || Guest <- nodes(hidden)]')).toBe('[pang]');
    });
  });

  describe('as a peer', () => {
    test('is listed, and reached by a short name, by its name alone, and by a direct address', async () => {
      const { cookie } = await cluster.startNode({ name: 'short@localhost' });
      const [{ name, port }, ...others] = await listNodes();
      expect([name, others]).toEqual(['short', []]);
      const address = { host: '127.0.0.1', port };
      for (const target of [{ node: 'short@localhost' }, { node: 'short' }, { node: 'short@localhost', address }])
        expect((await Watcher.attach({ ...target, cookie })).group.name).toBe('short@localhost');
      await expect(Watcher.attach({ node: 'other', cookie, address })).rejects.toThrow(
        'the node there is short@localhost',
      );
    });

    test('refuses a wrong cookie, which no message repeats', async () => {
      const node = await cluster.startNode();
      await expect(Watcher.attach({ node: node.name, cookie: 'wrong-secret' })).rejects.toThrow(
        `${node.name} refused the cookie. Use the one that the node was started with.`,
      );
    });

    test('is known not to be running', async () => {
      await expect(Watcher.attach({ node: 'nobody@127.0.0.1', cookie: 'x' })).rejects.toThrow(
        'knows no node named nobody',
      );
    });

    test('is followed through a restart, which shows as a gap, until its cookie changes', async () => {
      const { node, watcher } = await watch();
      await watcher.until((report) => expect(samples(report)).toBeGreaterThan(0));
      await node.stop();
      const before = samples(await watcher.report());
      const second = await cluster.startNode({ name: node.name, cookie: node.cookie });
      const { time } = await watcher.until((report) => expect(samples(report)).toBeGreaterThan(before + 1));
      expect(time?.restarts).toHaveLength(1);
      expect(time?.gaps).toMatchObject([{ reason: 'the node was down' }]);

      await second.stop();
      await cluster.startNode({ name: node.name });
      expect(await watcher.group.ended).toContain('refused the cookie');
    });

    test('is followed through a lost connection, which is no restart', async () => {
      const { node, watcher } = await watch();
      await watcher.until((report) => expect(samples(report)).toBeGreaterThan(0));
      await node.evaluate('[disconnect_node(Guest) || Guest <- nodes(hidden)]');
      const { time } = await watcher.until(({ time }) => expect(time?.gaps).toHaveLength(1));
      expect(time).toMatchObject({ restarts: [], gaps: [{ reason: 'the connection was lost' }] });
    });
  });
});
