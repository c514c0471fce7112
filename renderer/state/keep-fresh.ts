import type { View } from '../../app/session/manifest';
import { latestOnly } from '../engine/latest';
import { type Answers, useAnswers, useResolution, useShownPanels } from './answers';
import { shownRunKey, useWorkbench, shownMode, shownRun } from './workbench';

/** Figures wait for a pan or zoom to rest, which leaves the engine to the charts. */
const SETTLE_MS = 50;
/** A change after this long is a single step, or the first of many, and is answered at once. */
const RESTED_MS = 250;
/** The rest between answers while a file is read, which leaves the engine to the reading. */
const READING_REST_MS = 250;
interface Query<Question, Answer> {
  /** It is asked only in this mode. By default, that of one run. */
  mode?: View['mode'];
  settles?: boolean;
  question(): Question;
  ask(run: string, question: Question): Promise<Answer>;
}
/** Asks again whenever the question or the evidence changes. */

export function keepFresh<Name extends keyof Answers, Question>(
  name: Name,
  query: Query<Question, Answers[Name]>,
): void {
  const enqueue = latestOnly();
  let asked = { evidence: '', question: '' };
  let settling: number | undefined;
  let changedAt = -Infinity;
  const { mode = 'run' } = query;
  const subject = (): string | undefined => (mode === 'run' ? shownRunKey() : useWorkbench.getState().session?.id);
  // Many runs are judged once all are read.
  const isDue = (): boolean => shownMode() === mode && (mode === 'run' || !useWorkbench.getState().task);

  async function refresh(): Promise<void> {
    const run = shownRun();
    const askedOf = subject();
    if (!isDue()) asked = { evidence: '', question: '' };
    if (!run || !isDue()) return;
    try {
      const answer = await query.ask(run.id, query.question());
      if (askedOf === subject()) useAnswers.setState({ [name]: answer });
    } catch (error) {
      if (askedOf === subject()) throw error;
    }
    if (useWorkbench.getState().task) await restWhileReading();
  }

  function check(): void {
    if (!isDue()) return;
    const { engines, session } = useWorkbench.getState();
    const revisions = mode === 'run' ? shownRun()?.revision : session?.runs.map((run) => run.revision).join();
    const evidence = `${engines}/${subject()}/${revisions}`;
    const question = JSON.stringify(query.question());
    if (evidence === asked.evidence && question === asked.question) return;
    clearTimeout(settling);
    const isMoving = evidence === asked.evidence && performance.now() - changedAt < RESTED_MS;
    changedAt = performance.now();
    if (query.settles && isMoving) settling = window.setTimeout(() => enqueue(refresh), SETTLE_MS);
    else enqueue(refresh);
    asked = { evidence, question };
  }

  useWorkbench.subscribe(check);
  useResolution.subscribe(check);
  useShownPanels.subscribe(check);
  if (mode === 'compare') useAnswers.subscribe(check);
}
function restWhileReading(): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(wake, READING_REST_MS);
    const unsubscribe = useWorkbench.subscribe(({ task }) => {
      if (!task) wake();
    });
    function wake(): void {
      clearTimeout(timer);
      unsubscribe();
      resolve();
    }
  });
}
