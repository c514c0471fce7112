import type { EngineApi, SessionState, WorkbenchState } from '../../app/api';
import type { View } from '../../app/session/manifest';

/** The calls that build a session which is only viewed. None of them runs a command or attaches. */
const REPLAYED = ['open', 'paste', 'openExample', 'openFleet', 'viewAsFleet', 'removeRun', 'setOffset'] as const;

type Outline = { id: string; sources: { id: string; name: string; offsetMs: number | null }[] }[];

interface Step {
  method: (typeof REPLAYED)[number];
  request: unknown;
  /** The runs and sources after it. */
  outline: Outline;
}

/** What the main process knows of the engine's session, which is enough to bring it back in a new engine. */
export interface Checkpoint {
  session: {
    name: string;
    /** Its place in the library, if it is kept. */
    folder: string | null;
    live: boolean;
    view: View;
  } | null;
  /** For a session that is not kept. */
  steps: Step[];
  /** The label of the long work in hand. */
  task: string | null;
}

export const EMPTY_CHECKPOINT: Checkpoint = { session: null, steps: [], task: null };

/** Watches an engine for what a checkpoint holds, and fills a new engine from one. */
export class Checkpoints {
  /** The engine, with the calls that build a session noted. */
  readonly engine: EngineApi;
  private journal = { session: '', steps: [] as Step[] };
  private reported = { session: '', steps: '', task: null as string | null };

  constructor(
    engine: EngineApi,
    private readonly report: (changes: Partial<Checkpoint>) => void,
    private readonly onStep: () => void,
  ) {
    const noted = REPLAYED.map((method) => [
      method,
      async (request: never): Promise<void> => {
        await engine[method](request);
        const { session } = await engine.state();
        if (session) this.note(session, { method, request, outline: outlineOf(session) });
      },
    ]);
    this.engine = { ...engine, ...(Object.fromEntries(noted) as Partial<EngineApi>) };
  }

  /** Call with each new state. */
  observe({ session, task }: WorkbenchState, folder: string | null): void {
    const label = task?.label ?? null;
    if (label !== this.reported.task) this.report({ task: label });
    this.reported.task = label;
    // What is still being read may be the very thing that ends the engine.
    if (task) return;

    const live = session?.runs.some((run) => run.live) ?? false;
    const summary = session && { name: session.name, folder, live, view: session.view };
    const steps = session?.id === this.journal.session && folder === null ? this.journal.steps : [];
    const [described, stepped] = [JSON.stringify(summary), `${session?.id}/${steps.length}`];
    // Steps can hold a long pasted text, so they are not sent with every change of the view.
    if (stepped !== this.reported.steps) this.report({ session: summary, steps });
    else if (described !== this.reported.session) this.report({ session: summary });
    this.reported.session = described;
    this.reported.steps = stepped;
  }

  /** Opens the session again, with its view. Nothing goes live. False if the user cancelled. */
  async recover({ session: lost, steps }: Checkpoint): Promise<boolean> {
    if (!lost) return true;
    const { engine } = this;
    const ids = new Map<string, string>();
    const reopening: Step = {
      method: 'open',
      request: { paths: [lost.folder], into: 'new-session', follow: false },
      outline: [],
    };
    let id: string | null = null;
    for (const { method, request, outline } of lost.folder === null ? steps : [reopening]) {
      await engine[method](renamed(request, ids) as never);
      const { session } = await engine.state();
      if (!session || session.id !== (id ??= session.id)) return false;
      pairIds(outline, outlineOf(session), ids);
    }
    if (id !== null) await engine.setView({ session: id, view: renamed(lost.view, ids) });
    return id !== null;
  }

  private note(session: SessionState, step: Step): void {
    if (session.id !== this.journal.session) this.journal = { session: session.id, steps: [] };
    // A call that was cancelled resolves too, and has changed nothing.
    const changed = JSON.stringify(step.outline) !== JSON.stringify(this.journal.steps.at(-1)?.outline);
    if (changed || step.method === 'viewAsFleet') this.journal.steps.push(step);
    this.onStep();
  }
}

function outlineOf({ runs }: SessionState): Outline {
  return runs.map(({ id, sources }) => ({
    id,
    sources: sources.map(({ id, name, offsetMs }) => ({ id, name, offsetMs })),
  }));
}

/** Logs that are read again get new ids. Runs pair up by position, and sources by name. */
function pairIds(before: Outline, now: Outline, ids: Map<string, string>): void {
  before.slice(0, now.length).forEach((run, index) => {
    ids.set(run.id, now[index].id);
    const unpaired = [...now[index].sources];
    for (const { id, name } of run.sources) {
      const at = unpaired.findIndex((source) => source.name === name);
      if (at >= 0) ids.set(id, unpaired.splice(at, 1)[0].id);
    }
  });
}

/** Replaces ids wherever they are a key or a value. */
function renamed<Value>(value: Value, ids: Map<string, string>): Value {
  const json = JSON.stringify(value).replace(/"([a-z0-9-]+)"/g, (_quoted, id: string) => `"${ids.get(id) ?? id}"`);
  return JSON.parse(json) as Value;
}
