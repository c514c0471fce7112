import { spawnSync } from 'node:child_process';

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * values.length) - 1)];
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

/** Makes a Node process end its standard error with its peak memory in kB. */
const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** Node reads extra certificates as it starts, which takes 30 ms on a machine that has them. */
const ENVIRONMENT = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

export interface Timed {
  seconds: number;
  stdout: string;
  stderr: string;
}

/** The whole process, from start to exit. */
export function timed(command: string, args: readonly string[]): Timed {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(command, args, {
    encoding: 'utf8',
    maxBuffer: 1 << 30,
    env: ENVIRONMENT,
  });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed: ${stderr.slice(-500)}`);
  return { seconds: (performance.now() - start) / 1000, stdout, stderr };
}

/** The median of three runs of a program. */
export function medianSeconds(args: readonly string[], command = process.execPath): number {
  return median([1, 2, 3].map(() => timed(command, args).seconds));
}

/** Prints a row for each task, with its growth over the last two sizes. */
export function printBySize(columns: Record<string, Record<string, number>>, print: (time: number) => string): void {
  const [large, largest] = Object.values(columns).slice(-2);
  const rows = Object.keys(large).map((task) => {
    const cells = Object.entries(columns).map(([size, times]) => [size, print(times[task])]);
    return [task, { ...Object.fromEntries(cells), growth: `${(largest[task] / large[task]).toFixed(1)}×` }];
  });
  console.table(Object.fromEntries(rows));
}

export function peakMegabytes(nodeArgs: readonly string[]): number {
  // A process inherits the peak of the one that forked it, so a small shell stands between.
  const { stderr } = timed('sh', ['-c', '"$@"; exit', 'sh', process.execPath, '--import', REPORT_MEMORY, ...nodeArgs]);
  return Number(stderr.trim().split('\n').at(-1)) / 1000;
}
