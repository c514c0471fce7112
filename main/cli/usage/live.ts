import type { Command } from 'commander';
import type { WatchOptions } from '../watch';

export function declareLive(program: Command): void {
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
    .action(async (paths: string[], options: WatchOptions) => (await import('../watch')).watch(paths, options));
}
