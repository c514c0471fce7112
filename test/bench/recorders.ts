// Each recorder has a real VM or tool write `file`. It gives what wrote it, or null if the machine lacks that.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Cluster, lacksErlang } from '../support/beam';
import { CLI } from '../support/cli';
import { contentsOf, scratchFolder } from '../support/scratch';
import { erlLcnt, exited, lacksLcntVm, startLcntNode } from '../support/vms';

export type Recorder = (file: string) => Promise<string | null> | string | null;

const WORKLOADS = join(import.meta.dirname, '../workloads');
const CHURN = ['-Xmx160m', '-Xmn12m', '-Drest=2', 'Churn', 'tree:1000', 'weak:700', 'chain:700'];
const DUMPS = 4;

/** A JDK's tools, with a workload compiled. `home` is the variable that may name it; without that, it is on the path. */
function jdk(home: 'STALLSIGHT_JDK' | 'STALLSIGHT_JDK8', workload: string) {
  const tool = (name: string) => (process.env[home] ? join(process.env[home], 'bin', name) : name);
  const version = Number(/version "(?:1\.)?(\d+)/.exec(String(spawnSync(tool('java'), ['-version']).stderr))?.[1]);
  const cwd = scratchFolder();
  if (version) execFileSync(tool('javac'), ['-d', cwd, join(WORKLOADS, `${workload}.java`)]);
  return { tool, version, cwd };
}

export const unifiedLog =
  (collector: string, tags = 'gc*'): Recorder =>
  (file) => {
    const { tool, version, cwd } = jdk('STALLSIGHT_JDK', 'Churn');
    if (!(version >= 17)) return null;
    const log = `-Xlog:${tags}:file=${file}:time,uptime,level,tags:filecount=0`;
    execFileSync(tool('java'), [`-XX:+Use${collector}GC`, log, ...CHURN], { cwd });
    return `JDK ${version}`;
  };

export const legacyLog =
  (collector: string): Recorder =>
  (file) => {
    const { tool, version, cwd } = jdk('STALLSIGHT_JDK8', 'Churn');
    if (version !== 8) return null;
    const flags = [`Use${collector}GC`, 'PrintGCDetails', 'PrintGCDateStamps', 'PrintGCApplicationStoppedTime'];
    execFileSync(tool('java'), [...flags.map((flag) => `-XX:+${flag}`), `-Xloggc:${file}`, ...CHURN], { cwd });
    return 'JDK 8';
  };

export const threadDumps =
  (form: 'text' | 'json'): Recorder =>
  async (file) => {
    const { tool, version, cwd } = jdk('STALLSIGHT_JDK', 'Deadlock');
    if (!(version >= (form === 'json' ? 21 : 8))) return null;
    const jvm = spawn(tool('java'), ['Deadlock', '60'], { cwd });
    await once(jvm.stdout, 'data');
    for (let dump = 0; dump < DUMPS; dump++) {
      const json = join(cwd, `${dump}.json`);
      const command = form === 'json' ? ['Thread.dump_to_file', '-format=json', json] : ['Thread.print', '-l'];
      const text = execFileSync(tool('jcmd'), [String(jvm.pid), ...command]);
      appendFileSync(file, form === 'json' ? readFileSync(json) : text);
    }
    jvm.kill();
    await exited(jvm);
    return `JDK ${version}`;
  };

/** Calls a function of printouts.erl. */
export const erlangPrintout =
  (name: string, ...args: number[]): Recorder =>
  (file) => {
    const countsLocks = name.startsWith('lcnt');
    if (countsLocks ? lacksLcntVm : lacksErlang) return null;
    const cwd = scratchFolder();
    execFileSync('erlc', [join(import.meta.dirname, 'printouts.erl'), join(WORKLOADS, 'faults.erl')], { cwd });
    const call = `printouts:${name}(${[JSON.stringify(file), ...args].join(', ')}), halt().`;
    execFileSync(countsLocks ? erlLcnt : 'erl', ['+S', '4:4', '+e', '1000000', '-noshell', '-eval', call], { cwd });
    return 'Erlang';
  };

export const lcntTables: Recorder = async (file) => {
  if (lacksLcntVm) return null;
  await exited(startLcntNode(file, 30, '[{idle, 15}, {contended, 15}]'));
  return 'Erlang';
};

export const nodeSamples: Recorder = async (file) => {
  if (lacksErlang) return null;
  const [cluster, home] = [await Cluster.start(), scratchFolder()];
  try {
    const { name, cookieFile } = await cluster.startNode({ faults: ['contended', 'big_heap'], schedulers: 2 });
    const env = { ...process.env, ...cluster.env, STALLSIGHT_HOME: home };
    const watch = ['watch', '--beam', name, '--cookie-file', cookieFile, '--for', '8s'];
    execFileSync(process.execPath, [CLI, ...watch], { env, stdio: 'ignore' });
  } finally {
    await cluster.stop();
  }
  const parts = Object.entries(contentsOf(home)).filter(([name]) => /\d{15}/.test(name));
  writeFileSync(file, Buffer.concat(parts.map(([name, bytes]) => (name.endsWith('.gz') ? gunzipSync(bytes) : bytes))));
  return 'Erlang';
};

export const perfIntervals: Recorder = (file) => {
  const work = [process.execPath, '-e', 'for (const end = Date.now() + 1500; Date.now() < end; ) Buffer.alloc(1e6)'];
  return spawnSync('perf', ['stat', '-I', '100', '-o', file, ...work]).status === 0 ? 'perf' : null;
};
