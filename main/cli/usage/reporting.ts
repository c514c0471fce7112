import { Option, type Command } from 'commander';
import type { ExportOptions } from '../export';
import type { ReportOptions } from '../report';

const PATHS = 'files, folders, .gz or .zip that make one run, or one session; - is standard input';
const FROM = 'an uptime (90s, 1.5h), a time of day (14:03:30) or an ISO date and time';

export function declareReporting(program: Command): void {
  program
    .command('report')
    .description('summarise a run or a session')
    .argument('<path...>', PATHS)
    .option('--json', 'print JSON')
    .option('--html <file>', 'also write a report with charts, in one file')
    .option('--save <file>', 'also save a .stallsight file')
    .option('--from <time>', FROM)
    .option('--to <time>', 'likewise')
    .action(async (paths: string[], options: ReportOptions) => (await import('../report')).report(paths, options));

  program
    .command('export')
    .description('write the events as CSV tables, or as a trace that Perfetto opens')
    .argument('<path...>', PATHS)
    .addOption(new Option('--format <format>', 'what to write').choices(['csv', 'trace']).makeOptionMandatory())
    .requiredOption('--out <path>', 'a folder for all tables, a .csv file for one, or the file of the trace')
    .option('--table <name>', 'the one table to write: pauses, phases, lock-waits...')
    .option('--from <time>', FROM)
    .option('--to <time>', 'likewise')
    .action(async (paths: string[], options: ExportOptions) => (await import('../export')).exportRuns(paths, options));
}
