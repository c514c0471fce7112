import type { LiveCommand } from '../api/live';

/** Quotes one word for a POSIX shell. Backslashes stay outside the quotes, where fish reads them alike. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replace(/['\\!]/g, "'\\$&'")}'`;
}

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

/** The command as the user would type it. */
export function commandText(command: LiveCommand): string {
  return command.kind === 'shell' ? command.line : programOf(command).map(shellWord).join(' ');
}

/** The program and its arguments. */
export function programOf(command: Exclude<LiveCommand, { kind: 'shell' }>): string[] {
  switch (command.kind) {
    case 'ssh':
      return ['ssh', '--', command.host, `tail -n +1 -F ${shellWord(command.path)}`];
    case 'kubectl':
      return ['kubectl', 'logs', '--follow', command.pod];
    case 'docker':
      return ['docker', 'logs', '--follow', command.container];
    case 'journal':
      return ['journalctl', '--follow', `--unit=${command.unit}`];
  }
}

function lastPart(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1) || path;
}
