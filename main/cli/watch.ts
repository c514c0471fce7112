import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../app/errors';
import { follow } from '../engine/follow';
import type { OpenRun } from '../engine/open-run';
import { OpenSession } from '../engine/open-session';
import { stallsightHome } from '../sessions/home';
import { Library } from '../sessions/library';
import { checkSavePath, printReport, saveSession } from './output';
import { liveSourcesOf, type TargetOptions } from './targets';
import { print, warn, withProgress } from './terminal';
import { statusLine } from './text/report';
import { parseDuration } from './times';

export interface WatchOptions extends TargetOptions {
  for?: string;
  json?: boolean;
  save?: string;
}

const TICK_MS = 1000;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export async function watch(paths: string[], options: WatchOptions): Promise<void> {
  const durationMs = options.for === undefined ? Infinity : parseDuration(options.for);
  if (Number.isNaN(durationMs))
    throw new InputError(`--for ${options.for}`, 'is not a duration such as 30s, 10m or 2h');
  if (options.save !== undefined) await checkSavePath(options.save);

  const stop = new AbortController();
  // A second Ctrl-C must not end the process: a JVM would keep our log and our recording.
  for (const signal of STOP_SIGNALS)
    process.on(signal, () => (stop.signal.aborted ? warn('Still stopping, to leave nothing behind.') : stop.abort()));
  void once(process.stdout, 'close')
    .finally(() => stop.abort())
    .catch(() => {});

  const sources = await liveSourcesOf(paths, options);
  const session = new OpenSession(sources[0].label, () => {});
  const run = session.addRun(session.name);
  const library = new Library(stallsightHome());
  try {
    for (const live of sources)
      await withProgress(`Reading ${live.label}`, (work) => follow(session, run, live, library, work), stop.signal);
  } catch (error) {
    await session.close();
    if (stop.signal.aborted) return;
    throw error;
  }

  const endAt = performance.now() + durationMs;
  const show = ticker(session, run, options.json === true);
  try {
    const { storageProblem } = session.state();
    if (storageProblem) throw new InputError('The recording', `cannot be kept: ${storageProblem.replace(/\.$/, '')}`);
    warn(`Recording in ${session.folder?.path}${options.for === undefined ? '. Ctrl-C ends it' : ''}.`);
    while (run.live && !stop.signal.aborted && performance.now() < endAt) {
      show('tick');
      await sleep(Math.min(TICK_MS, endAt - performance.now()), null, { signal: stop.signal }).catch(() => {});
    }
    await run.stopFollowing();
    const failed = run.followers.some((follower) => follower.failed);
    show('final');
    if (options.save !== undefined) await saveSession(session, options.save);
    // A log that stayed empty is a quiet service; one that is full of something else is the wrong log.
    const isForeign =
      run.sources.every(({ source }) => source.datasets.length === 0) &&
      run.sources.some(({ source }) => source.unreadLines > 0);
    if (failed || isForeign)
      throw new InputError(session.name, failed ? 'could not be followed to the end' : 'held nothing readable');
  } finally {
    await session.close();
  }
}

/** Prints the run as it stands, and each warning once. */
function ticker(session: OpenSession, run: OpenRun, json: boolean): (moment: 'tick' | 'final') => void {
  const warned = new Set<string>();
  let lastStatus = '';
  return (moment) => {
    const report = run.report(null);
    for (const warning of report.warnings) if (!warned.has(warning) && warned.add(warning)) warn(warning);
    if (json || moment === 'final') return printReport(session, [report], json ? 'json-line' : 'text');
    const status = statusLine(report);
    if (status !== lastStatus) print(`${new Date().toTimeString().slice(0, 8)}  ${status}`);
    lastStatus = status;
  };
}
