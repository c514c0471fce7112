import { dirname } from 'node:path';
import type { Sides } from '../../app/api';
import { bySide } from '../../app/compare/sides';
import { InputError } from '../../app/errors';
import { formatCountOf } from '../../app/format';
import { entryOf } from '../../app/maps';
import type { ComparisonPlan } from '../../app/session/manifest';
import { closeAll } from '../sources/evidence';
import { eachAsRun, nodesIn, type RunPaths } from '../sources/nodes';
import { openPaths, type Opened } from '../sources/paths';
import type { RotatedSet } from '../sources/rotated-sets';
import { loadSession } from './load';
import { runNameOf, type OpenRun } from './open-run';
import { OpenSession } from './open-session';
import type { Work } from './work';

const LISTED_REFUSALS = 5;

export function planOf(sides: Sides<readonly { id: string }[]>): ComparisonPlan {
  const members = bySide((side) => sides[side].map(({ id }) => ({ run: id, range: null })));
  return { ...members, warmUpMs: null, margin: null, pickedBy: null };
}

export function comparisonNameOf({ baseline, candidate }: Sides<readonly string[]>): string {
  const names = eachAsRun([...baseline, ...candidate]).map(({ name }) => name);
  const nameOf = (side: string[]): string => (side.length > 1 ? `${side[0]} + ${side.length - 1} more` : side[0]);
  return `${nameOf(names.slice(0, baseline.length))} against ${nameOf(names.slice(baseline.length))}`;
}

/** Adds a run for each entry, or the runs of the session that it names. If any fails, none is added. */
export async function addRuns(session: OpenSession, entries: readonly RunPaths[], work: Work): Promise<OpenRun[]> {
  const before = new Set(session.runs);
  const added: OpenRun[] = [];
  try {
    for (const { name, paths } of entries)
      added.push(...(await addOpened(session, name, await openPaths(paths, true), work)));
  } catch (error) {
    for (const run of session.runs.filter((run) => !before.has(run))) await session.removeRun(run);
    throw error;
  }
  return [...new Set(added)];
}

async function addOpened(session: OpenSession, name: string, opened: Opened, work: Work): Promise<OpenRun[]> {
  if (opened.kind === 'logs') {
    const run = session.addRun(name);
    await run.readLogs(opened.sets, work).catch(async (error: unknown) => {
      await session.removeRun(run);
      throw error;
    });
    return [run];
  }
  const stored = new OpenSession(name, session.onChange);
  try {
    await loadSession(stored, opened, null, work);
    const twinOf = (run: OpenRun): OpenRun | undefined => session.runs.find(({ id }) => id === run.id);
    const runs = stored.runs.map((run) => twinOf(run) ?? run);
    const taken = stored.runs.filter((run) => !twinOf(run));
    if (runs.length === 1 && taken.length === 1) taken[0].name = name;
    session.runs.push(...taken);
    stored.runs = stored.runs.filter((run) => !taken.includes(run));
    return runs;
  } finally {
    await stored.close();
  }
}

/** Fills a new session with two sides. */
export async function loadComparison(
  session: OpenSession,
  sides: Sides<readonly RunPaths[]>,
  work: Work,
): Promise<void> {
  session.view.mode = 'compare';
  const baseline = await addRuns(session, sides.baseline, work);
  session.comparison = planOf({ baseline, candidate: await addRuns(session, sides.candidate, work) });
}

export function sidesOf({ baseline, candidate }: Sides<readonly string[]>): Sides<RunPaths[]> {
  const runs = eachAsRun([...baseline, ...candidate]);
  return { baseline: runs.slice(0, baseline.length), candidate: runs.slice(baseline.length) };
}

/** Fills a new session with a node for each path, or for each thing in a single folder or archive. */
export async function loadFleet(session: OpenSession, paths: readonly string[], work: Work): Promise<void> {
  session.view.mode = 'fleet';
  const refusals: InputError[] = [];
  // One node's empty log, or a stray file, is no reason to show nothing of the others.
  const orLeaveOut = async (name: string, add: () => Promise<unknown>): Promise<void> => {
    await add().catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      if (!error.message.startsWith(name)) error.message = `${name}: ${error.message}`;
      refusals.push(error);
    });
  };

  const inFolder = paths.length === 1 ? await nodesIn(paths[0]) : null;
  if (inFolder) for (const node of inFolder) await orLeaveOut(node.name, () => addRuns(session, [node], work));
  else {
    for (const { name, paths: own } of eachAsRun([...new Set(paths)])) {
      const opened = await openPaths(own, true);
      const nodes = paths.length === 1 && opened.kind === 'logs' ? nodesOfArchive(opened.sets) : null;
      try {
        for (const [name, sets] of nodes ?? [])
          await orLeaveOut(name, () => addOpened(session, name, { kind: 'logs', sets, onDisk: false }, work));
      } catch (error) {
        await closeAll([...(nodes?.values() ?? [])].flat().flatMap(({ files }) => files));
        throw error;
      }
      if (!nodes) await orLeaveOut(name, () => addOpened(session, name, opened, work));
    }
  }

  if (session.runs.length === 0) throw refusals.at(0) ?? new InputError(runNameOf(paths), 'has no nodes in it');
  for (const { message } of refusals.slice(0, LISTED_REFUSALS))
    session.runs[0].warn(`Left out of the fleet: ${message}`);
  if (refusals.length > LISTED_REFUSALS)
    session.runs[0].warn(`${formatCountOf(refusals.length - LISTED_REFUSALS, 'more node')} gave nothing either.`);
  session.fleet = true;
}

/** By folder, where the archive has several, and otherwise by log. */
function nodesOfArchive(sets: readonly RotatedSet[]): Map<string, RotatedSet[]> {
  const folderOf = ({ files }: RotatedSet): string => dirname(files[0].name);
  const folders = [...new Set(sets.map(folderOf))];
  const names = eachAsRun(folders).map(({ name }) => name);
  const nodes = new Map<string, RotatedSet[]>();
  for (const set of sets) {
    const isAlone = folders.length === 1 || folderOf(set) === '.';
    entryOf(nodes, isAlone ? set.name : names[folders.indexOf(folderOf(set))], () => []).push(set);
  }
  return nodes;
}
