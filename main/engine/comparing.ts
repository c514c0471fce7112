import type { Comparison, Fleet } from '../../app/api';
import { compare } from '../../app/compare/comparison';
import { judgeFleet } from '../../app/compare/fleet';
import type { NamedRun } from '../../app/compare/measurement';
import { SIDES } from '../../app/compare/sides';
import type { OpenRun } from './open-run';
import type { OpenSession } from './open-session';

/** An answer for each session, which is kept while only its live runs grow. */
class HeldAnswers<Answer> {
  private readonly held = new WeakMap<OpenSession, { question: string; revisions: string; answer: Answer }>();

  get(
    session: OpenSession,
    runs: readonly OpenRun[],
    settings: unknown,
    retest: boolean,
    answer: (runs: NamedRun[]) => Answer,
  ): { answer: Answer; outdated: boolean } {
    const question = JSON.stringify([
      settings,
      runs.map(({ id, name, live, run }) => [id, name, live || run.revision]),
    ]);
    const revisions = runs.map(({ run }) => run.revision).join();
    let held = this.held.get(session);
    if (held?.question !== question || (retest && held.revisions !== revisions))
      this.held.set(session, (held = { question, revisions, answer: answer([...runs]) }));
    return { answer: held.answer, outdated: held.revisions !== revisions };
  }
}

const comparisons = new HeldAnswers<ReturnType<typeof compare>>();
const fleets = new HeldAnswers<ReturnType<typeof judgeFleet>>();

/** Without `retest`, live runs are as they were when last judged. */
export function comparisonOf(session: OpenSession, retest = true): Comparison | null {
  const plan = session.comparison;
  if (!plan) return null;
  const runs = session.runs.filter(({ id }) => SIDES.some((side) => plan[side].some(({ run }) => run === id)));
  const { answer, outdated } = comparisons.get(session, runs, plan, retest, (runs) => compare(plan, runs));
  return answer && { ...answer, outdated };
}

export function fleetOf(session: OpenSession, retest = true): Fleet | null {
  if (!session.fleet) return null;
  const { answer, outdated } = fleets.get(session, session.runs, null, retest, judgeFleet);
  return { ...answer, outdated };
}
