import type { Command } from 'commander';
import type { WatchOptions } from '../watch';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function declareLive(program: Command): void {
  program
    .command('watch')
    .description('follow logs, commands or a VM live, as one run, and record it in the library')
    .argument('[path...]', 'logs, folders, quoted patterns (gc-%p-%t.log, *.log), or - for standard input')
    .option('--command <line>', 'follow the output of a shell command, and restart it when it ends', collect)
    .option('--ssh <host:path>', 'follow a log on another machine; the host can be user@host', collect)
    .option('--ssh-port <port>', 'the port for --ssh')
    .option('--ssh-identity <file>', 'the private key for --ssh')
    .option('--ssh-config <file>', 'the configuration file for --ssh')
    .option('--kubectl <pod>', 'follow the log of a pod, or of deployment/NAME', collect)
    .option('--container <name>', 'the container for --kubectl')
    .option('--namespace <name>', 'the namespace for --kubectl')
    .option('--context <name>', 'the context for --kubectl')
    .option('--docker <container>', 'follow the log of a Docker container', collect)
    .option('--journal <unit>', 'follow the journal of a systemd unit', collect)
    .option('--user', 'the unit of --journal is one of your own')
    .option('--jvm <pid>', 'attach to a JVM on this machine')
    .option('--beam <node>', 'attach to an Erlang node')
    .option('--cookie-file <file>', 'the node’s cookie; by default ~/.erlang.cookie for a local node, or else a prompt')
    .option('--address <host:port>', 'reach the node here, as through a tunnel, without asking epmd')
    .option('--separate', 'make each path and each command a run of its own')
    .option('--resume <session>', 'go on with a session of the library, and catch up with what was written meanwhile')
    .option('--for <duration>', 'stop after this long (30s, 10m, 2h) instead of at Ctrl-C')
    .option('--json', 'print the report as one line of JSON each second')
    .option('--save <file>', 'save a .stallsight file at the end')
    .action(async (paths: string[], options: WatchOptions) => (await import('../watch')).watch(paths, options));
}
