import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { CLI } from '../support/cli';
import { stretchedLog } from './stretch';
import { median, peakMegabytes, timed } from './timing';

const ROUNDS = 5;
const BARE_SCAN = join(import.meta.dirname, 'bare-scan.js');
const STAMP = '2027-01-02T15:00:00.123456789Z';

export const logs = {
  small: (folder: string) => stretchedLog(folder, 'g1-100kB.log', 'jdk21-g1-detailed', 1e5),
  detailed: (folder: string) => stretchedLog(folder, 'g1-100MB.log', 'jdk21-g1-detailed', 1e8),
  gigabyte: (folder: string) => stretchedLog(folder, 'g1-1GB.log', 'jdk21-g1-detailed', 1e9),
  jdk8: (folder: string) => stretchedLog(folder, 'jdk8-100MB.log', 'jdk8-g1', 1e8),
  plain: (folder: string) => stretchedLog(folder, 'plain-100MB.log', 'jdk21-plain', 1e8),
  debug: (folder: string) => stretchedLog(folder, 'debug-100MB.log', 'jdk21-g1-debug', 1e8),
};

/** Like most services' lines, no two are alike. */
function serviceLine(): string {
  return `2027-01-02 15:00:00.123  INFO 1 --- [exec-7] c.s.Checkout : order ${randomUUID()} was paid`;
}

function packed(path: string): string {
  if (!existsSync(`${path}.gz`)) writeFileSync(`${path}.gz`, gzipSync(readFileSync(path)));
  return `${path}.gz`;
}

/** Times `report` beside the bare scan and any peers, in alternation. A peer is a shell command with {} for the log. */
export function measureLogs(folder: string, peers: readonly string[]): void {
  const wrapped = (name: string, wrap: (line: string) => string) =>
    stretchedLog(folder, name, 'jdk21-g1-detailed', 1e8, wrap);
  const detailed = logs.detailed(folder);
  // The scan cannot read the last four, so it gets the plain file of their size.
  const inputs: [name: string, path: string, plain?: string][] = [
    ['JDK 21 G1 gc*, 100 kB', logs.small(folder)],
    ['the same, 100 MB', detailed],
    ['the same, 1 GB', logs.gigabyte(folder)],
    ['JDK 8 G1, 100 MB', logs.jdk8(folder)],
    ['JDK 21 -Xlog:gc, 100 MB', logs.plain(folder)],
    ['JDK 21 gc*=debug, 100 MB', logs.debug(folder)],
    ['gc* as CRI lines, 100 MB', wrapped('cri-100MB.log', (line) => `${STAMP} stdout F ${line}`), detailed],
    [
      'gc* as Docker JSON, 100 MB',
      wrapped('docker-100MB.log', (line) =>
        JSON.stringify({ log: `${line}\n`, stream: 'stdout', time: STAMP }).replaceAll('>', '\\u003e'),
      ),
      detailed,
    ],
    [
      'gc* among a service’s lines, 100 MB',
      wrapped('mixed-100MB.log', (line) => `${line}\n${serviceLine()}`),
      detailed,
    ],
    ['gc* as .gz of 100 MB', packed(detailed), detailed],
  ];

  const rows = inputs.map(([name, path, plain]) => {
    const report = [CLI, 'report', '--json', path];
    const rounds = Array.from({ length: ROUNDS }, () => ({
      ours: timed(process.execPath, report),
      scan: timed(process.execPath, [BARE_SCAN, plain ?? path]).seconds,
      peers: peers.map((peer) => timePeer(peer, path)),
    }));
    const ours = median(rounds.map((round) => round.ours.seconds));
    const scan = median(rounds.map((round) => round.scan));
    const row: Record<string, string | number> = {
      pauses: JSON.parse(rounds[0].ours.stdout).runs[0].pauses.count,
      report: `${ours.toFixed(2)} s`,
      memory: `${peakMegabytes(report).toFixed(0)} MB`,
      'bare scan': `${scan.toFixed(2)} s`,
      scans: (ours / scan).toFixed(1),
    };
    rounds[0].peers.forEach((_, index) => {
      const seconds = median(rounds.map((round) => round.peers[index]));
      row[`peer ${index + 1}`] = Number.isNaN(seconds)
        ? 'failed'
        : `${seconds.toFixed(2)} s, ${(seconds / ours).toFixed(1)}×`;
    });
    return [name, row];
  });
  console.table(Object.fromEntries(rows));
}

function timePeer(command: string, path: string): number {
  try {
    return timed('sh', ['-c', command.replaceAll('{}', '"$0"'), path]).seconds;
  } catch {
    return NaN;
  }
}
