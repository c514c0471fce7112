import type { Command } from 'commander';
import type { OpenOptions } from '../open';

export function declareWindow(program: Command): void {
  program
    .command('open', { isDefault: true })
    .description('open the window')
    .argument('[path...]', 'logs that make one run, or one session')
    .option('--follow', 'follow the logs live')
    .action(async (paths: string[], options: OpenOptions) => (await import('../open')).open(paths, options));
}
