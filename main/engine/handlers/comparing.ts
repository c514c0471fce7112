import type { ComparingApi } from '../../../app/api';
import { bySide, SIDES } from '../../../app/compare/sides';
import { InputError } from '../../../app/errors';
import type { ComparisonPlan, SideName } from '../../../app/session/manifest';
import { eachAsRun } from '../../sources/nodes';
import { comparisonOf, fleetOf } from '../comparing';
import { addRuns, comparisonNameOf, loadComparison, loadFleet, planOf, sidesOf } from '../load-runs';
import { runNameOf } from '../open-run';
import type { OpenSession } from '../open-session';
import type { Work } from '../work';
import type { Workbench } from '../workbench';
import type { Handlers } from './handlers';

export function comparingHandlers(workbench: Workbench): Handlers<ComparingApi> {
  const setComparison = (plan: ComparisonPlan | null): Promise<void> => {
    if (plan) checkPlan(plan, workbench.session);
    const change = (session: OpenSession): void => {
      session.comparison = plan;
      if (plan && SIDES.every((side) => plan[side].length > 0)) session.view.mode = 'compare';
      else if (session.view.mode === 'compare') session.view.mode = session.fleet ? 'fleet' : 'run';
    };
    if (plan) return workbench.changeAndKeep(change);
    change(workbench.session);
    return workbench.session.changed();
  };

  return {
    setComparison: ({ plan }) => setComparison(plan),
    async openComparison(sides) {
      const fill = (session: OpenSession, work: Work): Promise<void> => loadComparison(session, sidesOf(sides), work);
      if (await workbench.openSession(comparisonNameOf(sides), fill)) await workbench.changeAndKeep(() => {});
    },
    async addToSide({ side, paths }) {
      const name = runNameOf(paths);
      const fill = (session: OpenSession, work: Work): Promise<void> => addToSide(session, side, paths, work);
      const isAdded = workbench.shown
        ? await workbench.perform(`Reading ${name}`, (work) => fill(workbench.session, work).then(() => true))
        : await workbench.openSession(name, fill);
      if (isAdded) await setComparison(workbench.session.comparison);
    },
    comparison: ({ retest }) => comparisonOf(workbench.session, retest),

    async openFleet({ paths }) {
      await workbench.openSession(runNameOf(paths), (session, work) => loadFleet(session, paths, work));
    },
    viewAsFleet() {
      const { session } = workbench;
      session.fleet = true;
      session.view.mode = 'fleet';
      return session.changed();
    },
    fleet: ({ retest }) => fleetOf(workbench.session, retest),
    compareGroups({ metric: name }) {
      const fleet = fleetOf(workbench.session, false);
      const metric = fleet?.metrics.find((metric) => metric.name === name);
      if (!fleet || !metric || (!metric.groups && metric.outliers.length === 0))
        throw new InputError('The fleet', `has no groups or outliers in ${metric?.label ?? name}`);
      const { values, groups, outliers } = metric;
      const rest = [...values.keys()].filter((node) => values[node] !== null && !outliers.includes(node));
      const [baseline, candidate] = (groups ?? [rest, outliers]).map((nodes) =>
        nodes.map((node) => ({ run: fleet.nodes[node].run, range: fleet.window })),
      );
      // As the fleet was measured, so that the figures are the same.
      return setComparison({ baseline, candidate, warmUpMs: 0, margin: null, pickedBy: name });
    },
  };
}

async function addToSide(session: OpenSession, side: SideName, paths: string[], work: Work): Promise<void> {
  const added = await addRuns(session, eachAsRun(paths), work);
  const plan = session.comparison ?? planOf({ baseline: [], candidate: [] });
  const fresh = added.filter(({ id }) => !plan[side].some(({ run }) => run === id));
  const next = { ...plan, [side]: [...plan[side], ...fresh.map(({ id }) => ({ run: id, range: null }))] };
  session.comparison = next;

  const names = bySide((side) => next[side].map(({ run }) => session.runs.find(({ id }) => id === run)?.name ?? ''));
  const isUnnamed = SIDES.some((side) => names[side].length > 0 && session.name === runNameOf(names[side]));
  if (isUnnamed && SIDES.every((side) => names[side].length > 0)) session.name = comparisonNameOf(names);
}

function checkPlan(plan: ComparisonPlan, session: OpenSession): void {
  for (const side of SIDES) {
    const seen = new Set<string>();
    for (const { run, range } of plan[side]) {
      const { name } = session.runById(run);
      if (range && range.from >= range.to) throw new InputError(`The range of ${name}`, 'is empty');
      // Two ranges of one run would pass for two runs.
      if (seen.has(run)) throw new InputError(name, `can be in the ${side} only once`);
      seen.add(run);
    }
  }
}
