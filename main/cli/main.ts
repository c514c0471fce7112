#!/usr/bin/env node
// The entry of the command line. Each command loads only what it needs, to start fast.
import { Command, CommanderError } from 'commander';
import { InputError } from '../../app/errors';
import { version } from '../../package.json';
import type { OpenOptions } from './open';
import type { ReportOptions } from './report';
import { warn } from './terminal';
import type { WatchOptions } from './watch';

const BAD_INPUT = 2;

const program = new Command('stallsight')
  .description('Why did my service stall? Lock contention, GC pauses and task queues of JVM and Erlang services.')
  .version(version)
  .showHelpAfterError('Add --help for the usage.')
  .exitOverride();

program
  .command('open', { isDefault: true })
  .description('open the window')
  .argument('[path...]', 'logs that make one run, or one session')
  .option('--follow', 'follow the logs live')
  .action(async (paths: string[], options: OpenOptions) => (await import('./open')).open(paths, options));

program
  .command('report')
  .description('summarise a run or a session')
  .argument('<path...>', 'files, folders, .gz or .zip that make one run, or one session; - is standard input')
  .option('--json', 'print JSON')
  .option('--save <file>', 'also save a .stallsight file')
  .option('--from <time>', 'an uptime (90s, 1.5h), a time of day (14:03:30) or an ISO date and time')
  .option('--to <time>', 'likewise')
  .action(async (paths: string[], options: ReportOptions) => (await import('./report')).report(paths, options));

program
  .command('watch')
  .description('follow logs or a VM live, as one run, and record it in the library')
  .argument('[path...]', 'logs; their rotated files are read too')
  .option('--jvm <pid>', 'attach to a JVM on this machine')
  .option('--beam <node>', 'attach to an Erlang node')
  .option('--cookie-file <file>', 'the node’s cookie; by default ~/.erlang.cookie for a local node, or else a prompt')
  .option('--address <host:port>', 'reach the node here, as through a tunnel, without asking epmd')
  .option('--for <duration>', 'stop after this long (30s, 10m, 2h) instead of at Ctrl-C')
  .option('--json', 'print the report as one line of JSON each second')
  .option('--save <file>', 'save a .stallsight file at the end')
  .action(async (paths: string[], options: WatchOptions) => (await import('./watch')).watch(paths, options));

program
  .command('sessions')
  .description('list the library')
  .option('--json', 'print JSON')
  .action(async (options: { json?: boolean }) => (await import('./sessions')).sessions(options));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  else if (error instanceof InputError) {
    warn(error.message);
    process.exitCode = BAD_INPUT;
  } else throw error;
}
