import type { Command } from 'commander';
import type { ReportOptions } from '../report';

export function declareReporting(program: Command): void {
  program
    .command('report')
    .description('summarise a run or a session')
    .argument('<path...>', 'files, folders, .gz or .zip that make one run, or one session; - is standard input')
    .option('--json', 'print JSON')
    .option('--save <file>', 'also save a .stallsight file')
    .option('--from <time>', 'an uptime (90s, 1.5h), a time of day (14:03:30) or an ISO date and time')
    .option('--to <time>', 'likewise')
    .action(async (paths: string[], options: ReportOptions) => (await import('../report')).report(paths, options));
}
