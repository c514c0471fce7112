import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FeedStatus } from '../../app/api';
import { InputError } from '../../app/errors';
import { follow, resume } from '../engine/follow';
import type { LiveSource } from '../engine/live';
import { loadSession } from '../engine/load';
import type { OpenRun } from '../engine/open-run';
import { OpenSession } from '../engine/open-session';
import { stallsightHome } from '../sessions/home';
import { Library } from '../sessions/library';
import { openPaths } from '../sources/paths';
import { ifExists } from '../sources/system-errors';
import { checkSavePath, printReport, saveSession } from './output';
import { rationedReports } from './rationed-reports';
import { liveSourcesOf, type TargetOptions } from './targets';
import { print, warn, withProgress } from './terminal';
import { statusLine } from './text/report';
import { parseDuration } from './times';

export interface WatchOptions extends TargetOptions {
  resume?: string;
  for?: string;
  json?: boolean;
  save?: string;
}

const TICK_MS = 1000;
/**
 * The most of a core that reports may take on a server that we share with the service. An Erlang node's run grows
 * each second for as long as it is watched, and its flags leave little of what we may cost it.
 */
const REPORTING_SHARE = { node: 0.005, other: 0.1 };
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
  if (options.resume !== undefined && sources.length > 0)
    throw new InputError('--resume', 'goes on with what the session followed, and takes nothing else to follow');
  if (options.resume === undefined && sources.length === 0)
    throw new InputError('watch', 'needs a log, --command, --ssh, --kubectl, --docker, --journal, --jvm or --beam');

  let onChange = (): void => {};
  const session = new OpenSession(sources.at(0)?.label ?? '', () => onChange());
  const library = new Library(stallsightHome());
  try {
    if (options.resume === undefined) await begin(session, sources, options.separate === true, library, stop.signal);
    else await goOn(session, options.resume, library, stop.signal);
  } catch (error) {
    await session.close();
    if (stop.signal.aborted) return;
    throw error;
  }

  onChange = (): void => {
    if (!session.live) stop.abort();
  };
  const endAt = performance.now() + durationMs;
  const isNodeAlone = options.beam !== undefined && sources.length === 1;
  const show = ticker(session, options.json === true, REPORTING_SHARE[isNodeAlone ? 'node' : 'other']);
  try {
    const { storageProblem } = session.state();
    if (storageProblem) throw new InputError('The recording', `cannot be kept: ${storageProblem.replace(/\.$/, '')}`);
    warn(`Recording in ${session.folder?.path}${options.for === undefined ? '. Ctrl-C ends it' : ''}.`);
    while (session.live && !stop.signal.aborted && performance.now() < endAt) {
      show('tick');
      await sleep(Math.min(TICK_MS, Math.ceil(endAt - performance.now())), undefined, stop).catch(() => {});
    }
    await Promise.all(session.runs.map((run) => run.stopFollowing()));
    show('final');
    if (options.save !== undefined) await saveSession(session, options.save);
    for (const run of session.runs) checkOutcome(run);
  } finally {
    await session.close();
  }
}

async function begin(
  session: OpenSession,
  sources: readonly LiveSource[],
  separate: boolean,
  library: Library,
  signal: AbortSignal,
): Promise<void> {
  for (const live of sources) {
    const run = separate || session.runs.length === 0 ? session.addRun(live.label) : session.runs[0];
    await withProgress(`Reading ${live.label}`, (work) => follow(session, run, live, library, work), signal);
  }
}

async function goOn(session: OpenSession, path: string, library: Library, signal: AbortSignal): Promise<void> {
  if (!(await ifExists(library.sessionAt(path))))
    throw new InputError(path, 'is not a session of the library. "stallsight sessions" lists those');
  const opened = await openPaths([path], false);
  await withProgress(`Reading ${path}`, (work) => loadSession(session, opened, library, work), signal);
  if (!session.folder) throw new InputError(path, 'is open in another Stallsight. Close it there first');
  const runs = session.runs.filter((run) => run.resumableOrigins.length > 0);
  if (runs.length === 0) throw new InputError(path, 'has no log or command to resume');
  for (const run of runs) {
    for (const target of run.state(false).resumable) warn(`Resuming ${target}`);
    await withProgress(`Catching up with ${run.name}`, (work) => resume(session, run, work), signal);
  }
}

function checkOutcome({ name, followers, sources }: OpenRun): void {
  if (followers.some((follower) => follower.failed)) throw new InputError(name, 'could not be followed to the end');
  if (sources.some(({ source }) => source.datasets.length > 0)) return;
  // A log that stayed empty is a quiet service; one that is full of something else is the wrong log.
  if (sources.some(({ source }) => source.unreadLines > 0)) throw new InputError(name, 'held nothing readable');
  const [problem] = followers.flatMap((follower) => follower.statuses).flatMap((status) => troubleOf(status) ?? []);
  if (problem) throw new InputError(name, `gave nothing to read: ${problem}`);
}

function troubleOf({ name, state, cause }: FeedStatus): string | null {
  if (state === 'following') return null;
  return state === 'waiting' ? `${name} does not exist` : `${name} ${cause}`;
}

/** Prints the runs as they stand, each warning once, and each change in what can be read. */
function ticker(session: OpenSession, json: boolean, reportingShare: number): (moment: 'tick' | 'final') => void {
  const warned = new Set<string>();
  const lastLines = new Map<OpenRun, string>();
  const reportOf = rationedReports(reportingShare);
  let troubles = new Set<string>();
  return (moment) => {
    const runs = session.runs.map((run) => {
      const report = reportOf(run, moment === 'final');
      const feeds = run.followers.flatMap((follower) => follower.statuses);
      return { ...report, warnings: run.problems(), feeds };
    });
    for (const warning of runs.flatMap(({ warnings }) => warnings))
      if (!warned.has(warning) && warned.add(warning)) warn(warning);
    const before = troubles;
    troubles = new Set(runs.flatMap(({ feeds }) => feeds).flatMap((status) => noticeOf(status) ?? []));
    if (moment === 'tick') for (const notice of troubles) if (!before.has(notice)) warn(notice);

    if (json || moment === 'final') return printReport(session, runs, json ? 'json-line' : 'text');
    session.runs.forEach((run, index) => {
      const line = `${runs.length > 1 ? `${run.name}: ` : ''}${statusLine(runs[index])}`;
      if (line !== lastLines.get(run)) print(`${new Date().toTimeString().slice(0, 8)}  ${line}`);
      lastLines.set(run, line);
    });
  };
}

function noticeOf(status: FeedStatus): string | null {
  const trouble = troubleOf(status);
  return trouble && `${trouble}. ${status.state === 'waiting' ? 'Waiting for it' : 'Trying again'}.`;
}
