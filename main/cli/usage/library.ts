import type { Command } from 'commander';

export function declareLibrary(program: Command): void {
  program
    .command('sessions')
    .description('list the library')
    .option('--json', 'print JSON')
    .action(async (options: { json?: boolean }) => (await import('../sessions')).sessions(options));
}
