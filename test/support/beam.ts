import { execFileSync, spawn, spawnSync, type ChildProcess, type ChildProcessByStdio } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect, createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { scratchFolder } from './scratch';
import { erlLcnt, exited } from './vms';

export { lacksLcntVm } from './vms';

const LOOPBACK = '127.0.0.1';
/** Set it to run the tests against another release. */
const erl = process.env.STALLSIGHT_ERL ?? 'erl';

/** Why tests that need Erlang must skip, or '' if they can run. */
export const lacksErlang = spawnSync('epmd', ['-help']).error
  ? 'Needs Erlang: apt-get install erlang-base erlang-tools'
  : '';

/** The arguments of `faults:start/1` in test/workloads/faults.erl. */
export type Fault =
  | 'contended'
  | `{contended, ${string}}`
  | 'busy'
  | 'big_heap'
  | 'endless_collections'
  | 'backlog'
  | 'crowd'
  | `{throughput, ${number}}`;

export interface NodeOptions {
  faults?: Fault[];
  /** Whether to run the lock-counting VM. */
  lcnt?: boolean;
  /** A host without dots makes it a short name. */
  name?: string;
  cookie?: string;
  flags?: string[];
  /** A stock VM shows signs of contention only from three or four. */
  schedulers?: number;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** An epmd and nodes that listen on loopback only. Give `env` to whatever is to find them. */
export class Cluster {
  readonly env: { ERL_EPMD_PORT: string };
  private readonly nodes: TestNode[] = [];
  private readonly code = scratchFolder();

  private constructor(
    private readonly epmd: ChildProcess,
    port: number,
  ) {
    this.env = { ERL_EPMD_PORT: String(port) };
    execFileSync('erlc', ['-o', this.code, join(import.meta.dirname, '../workloads/faults.erl')]);
  }

  static async start(): Promise<Cluster> {
    const port = await freePort();
    const epmd = spawn('epmd', ['-port', String(port), '-address', LOOPBACK], { stdio: 'ignore' });
    while (!(await accepts(port))) {
      if (epmd.exitCode !== null) throw new Error('epmd did not start.');
      await sleep(20);
    }
    return new Cluster(epmd, port);
  }

  /** Resolves once the faults are running. */
  async startNode(options: NodeOptions = {}): Promise<TestNode> {
    const { name = `shop${this.nodes.length}@${LOOPBACK}`, cookie = randomBytes(12).toString('hex') } = options;
    const { schedulers = options.lcnt ? 2 : 4 } = options;
    const home = scratchFolder();
    const cookieFile = join(home, '.erlang.cookie');
    writeFileSync(cookieFile, cookie, { mode: 0o400 });
    const args = [
      ...[name.includes('.') ? '-name' : '-sname', name, '-start_epmd', 'false'],
      ...[
        '-kernel',
        'inet_dist_use_interface',
        '{127,0,0,1}',
        ...(options.flags ?? []),
        '+S',
        `${schedulers}:${schedulers}`,
      ],
      ...['-noshell', '-pa', this.code, '-s', 'faults', 'serve'],
    ];
    const child = spawn(options.lcnt ? erlLcnt : erl, args, {
      cwd: home,
      env: { ...process.env, ...this.env, HOME: home },
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    const node = new TestNode(name, cookie, cookieFile, child);
    this.nodes.push(node);
    await node.start(...(options.faults ?? []));
    return node;
  }

  async stopNodes(): Promise<void> {
    await Promise.all(this.nodes.map((node) => node.stop()));
  }

  async stop(): Promise<void> {
    await this.stopNodes();
    this.epmd.kill('SIGKILL');
    await exited(this.epmd);
  }
}

export class TestNode {
  /** What the node has logged. */
  readonly log: string[] = [];
  private readonly lines: AsyncIterator<string>;

  constructor(
    readonly name: string,
    readonly cookie: string,
    readonly cookieFile: string,
    readonly child: ChildProcessByStdio<Writable, Readable, null>,
  ) {
    this.lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  }

  /** Runs one line of Erlang on the node, not through distribution, and gives its value as `~w` prints it. */
  async evaluate(expressions: string): Promise<string> {
    this.child.stdin.write(`${expressions}.\n`);
    for (let line; !(line = await this.lines.next()).done; this.log.push(line.value))
      if (line.value.startsWith('=> ')) return line.value.slice(3);
    throw new Error(`${this.name} has exited: ${this.log.join('\n')}`);
  }

  /** On a busy machine, a saturated node takes seconds to greet, so it is best to attach first. */
  async start(...faults: Fault[]): Promise<void> {
    await this.evaluate([...faults.map((fault) => `faults:start(${fault})`), 'ok'].join(', '));
  }

  async stop(): Promise<void> {
    this.child.kill('SIGKILL');
    await exited(this.child);
  }
}

async function accepts(port: number): Promise<boolean> {
  const socket = connect(port, LOOPBACK);
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
