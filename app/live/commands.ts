import type { LiveCommand } from '../api/live';
import { remoteScript } from './remote-script';
import { shellWord } from './shell-word';

type Form = Exclude<LiveCommand, { kind: 'shell' }>;

/** How far a command's output has been read, which spares a restarted one from sending all again. */
export interface Progress {
  /** The time before the last line, in epoch milliseconds. */
  stamp: number | null;
  /** How long ago all had been sent. */
  idleMs: number | null;
}

const FROM_THE_START: Progress = { stamp: null, idleMs: null };
/** A restarted command begins this much earlier, so that its output overlaps what was read. */
const OVERLAP_MS = 2000;
/** It must never ask anything, must notice a dead connection, and must set up nothing that outlives it. */
const SSH_SETTINGS = [
  'BatchMode=yes',
  'ConnectTimeout=10',
  'ServerAliveInterval=5',
  'ServerAliveCountMax=3',
  'ControlMaster=no',
  'ClearAllForwardings=yes',
  'RemoteCommand=none',
];

/** A short name for the run and its source. It goes into shared files, so it holds no folder, user or argument. */
export function commandName(command: LiveCommand): string {
  switch (command.kind) {
    case 'ssh':
      return `${lastPart(command.path)} on ${command.host.replace(/.*@/, '')}`;
    case 'kubectl':
      return command.container ? `${command.pod} (${command.container})` : command.pod;
    case 'docker':
      return command.container;
    case 'journal':
      return command.unit;
    case 'shell':
      return 'command output';
  }
}

/** The command as the user would type it. For ssh, a comment stands for our settings and script. */
export function commandText(command: LiveCommand): string {
  if (command.kind === 'shell') return command.line;
  if (command.kind !== 'ssh') return programOf(command).map(shellWord).join(' ');
  const words = ['ssh', ...sshOptions(command), command.host].map(shellWord).join(' ');
  return `${words}  # follows ${command.path} and its rotated files`;
}

/** The program and its arguments. */
export function programOf(command: Form, { stamp, idleMs } = FROM_THE_START): string[] {
  const seconds = stamp === null ? undefined : Math.floor((stamp - OVERLAP_MS) / 1000);
  const since = seconds === undefined ? undefined : new Date(seconds * 1000).toISOString().replace('.000', '');
  switch (command.kind) {
    case 'ssh':
      return [
        ...['ssh', '-aCTx', ...SSH_SETTINGS.flatMap((setting) => ['-o', setting]), ...sshOptions(command)],
        ...['--', command.host, remoteScript(command.path, idleMs)],
      ];
    case 'kubectl': {
      const { context, namespace, container, pod } = command;
      const options = longOptions({ context, namespace, container, 'since-time': since });
      return ['kubectl', 'logs', '--follow', '--timestamps', ...options, pod];
    }
    case 'docker':
      return ['docker', 'logs', '--follow', '--timestamps', ...longOptions({ since }), command.container];
    case 'journal':
      return [
        ...['journalctl', '--follow', '--no-tail', '--quiet', '--all', '--output=short-iso-precise'],
        ...longOptions({
          [command.user ? 'user-unit' : 'unit']: command.unit,
          since: seconds === undefined ? undefined : `@${seconds}`,
        }),
      ];
  }
}

/** The time that kubectl, docker or journalctl put before a line, in epoch milliseconds. */
export function stampOf(line: string): number | null {
  const [stamp = ''] = /^\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:?\d\d)/.exec(line) ?? [];
  return Date.parse(stamp) || null;
}

function sshOptions({ configFile, identityFile, port }: Extract<Form, { kind: 'ssh' }>): string[] {
  return Object.entries({ '-F': configFile, '-i': identityFile, '-p': port }).flatMap(([option, value]) =>
    value === undefined ? [] : [option, String(value)],
  );
}

function longOptions(values: Record<string, string | undefined>): string[] {
  return Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : `--${name}=${value}`));
}

function lastPart(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1) || path;
}
