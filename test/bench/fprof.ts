import { execFileSync } from 'node:child_process';
import { existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI } from '../support/cli';

const LEAST_BYTES = 50e6;
/** About what a release with its libraries runs. Each process gets a different part of them. */
const FUNCTIONS = 12_000;
const FUNCTIONS_PER_PROCESS = 1500;
const ROUNDS = 3;
const TARGET_SECONDS = 2;

export interface FprofSpeed {
  bytes: number;
  /** Our whole `report` process: the median of the rounds. */
  seconds: number;
}

/** Writes an analysis into `folder`, unless it is there, and times `report --json` on it. Needs a build. */
export function measureFprofSpeed(folder: string): FprofSpeed {
  const file = join(folder, 'large.analysis');
  if (!existsSync(file)) writeFileSync(file, largeAnalysis());
  const rounds = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    execFileSync(process.execPath, [CLI, 'report', '--json', file], { stdio: ['ignore', 'ignore', 'inherit'] });
    return (performance.now() - start) / 1000;
  });
  const speed = { bytes: statSync(file).size, seconds: rounds.sort((a, b) => a - b)[ROUNDS >> 1] };
  console.log(
    `fprof, ${(speed.bytes / 1e6).toFixed(0)} MB: ${speed.seconds.toFixed(2)} s (target ${TARGET_SECONDS} s)`,
  );
  return speed;
}

/** With fprof's default options, under which no section can be skipped. */
function largeAnalysis(): string {
  const parts = [row('[{', 'totals', 9e7, 1e6, 5e5, '].')];
  for (let process = 0, bytes = 0; bytes < LEAST_BYTES; process++) {
    const paragraphs = Array.from({ length: FUNCTIONS_PER_PROCESS }, (_, index) => paragraph(process * 331 + index));
    const section = `\n[{ "<0.${process}.0>", 1000,undefined, 100.000}].   %%\n\n${paragraphs.join('')}`;
    parts.push(section);
    bytes += section.length;
  }
  return parts.join('');
}

function paragraph(number: number): string {
  const name = (offset: number): string => {
    const index = (number + offset) % FUNCTIONS;
    return `{module_${index % 400},'-function_${index}/2-fun-0-',${index % 5}}`;
  };
  const [calls, ms] = [1 + (number % 977), 1 + (number % 8191) / 8];
  return [
    row('{[{', name(1), calls, 3 * ms, ms, ','),
    row('  {', name(2), calls, ms, ms, '],'),
    row(' {', name(0), 2 * calls, 4 * ms, 2 * ms, ',', '%'),
    row(' [{', name(3), calls, ms, ms, ','),
    row('  {', 'suspend', calls, ms, 0, ']}.'),
    '\n',
  ].join('');
}

function row(head: string, name: string, calls: number, acc: number, own: number, tail: string, mark = ''): string {
  const cells = [`${calls},`.padStart(5), `${acc.toFixed(3)},`.padStart(10), own.toFixed(3).padStart(9)];
  return `${head.padEnd(3)}${`${name},`.padEnd(44)}${cells.join('')}${`}${tail}`.padEnd(4)}${mark.padStart(4)}\n`;
}
