import { Option, type Command } from 'commander';
import type { CompareOptions } from '../compare';
import type { FleetOptions } from '../fleet';

export function declareComparing(program: Command): void {
  program
    .command('compare')
    .description('judge a candidate against a baseline')
    .argument('[session]', 'a saved comparison, instead of --baseline and --candidate')
    .option('--baseline <path...>', 'each path is one run; five a side, recorded in turns, judge a change')
    .option('--candidate <path...>', 'likewise')
    .option('--margin <percent>', 'a change within this is no change (default: 10)')
    .option('--warm-up <duration>', 'leave this out after each start of a VM (30s, 2m, 0); by default it is found')
    .option('--json', 'print JSON')
    .option('--html <file>', 'also write a self-contained report')
    .option('--save <file>', 'also save a .stallsight file')
    .addOption(new Option('--fail-on <verdict>', 'exit with status 1 on this verdict').choices(['worse']))
    .action(async (session: string | undefined, options: CompareOptions) =>
      (await import('../compare')).compare(session, options),
    );

  program
    .command('fleet')
    .description('say whether nodes fall into two groups')
    .argument('<path...>', 'each path is one node; of a single folder or .zip, each log and each subfolder is')
    .option('--json', 'print JSON')
    .option('--save <file>', 'also save a .stallsight file')
    .action(async (paths: string[], options: FleetOptions) => (await import('../fleet')).fleet(paths, options));
}
