import type { SessionState } from '../../app/api';
import { InputError } from '../../app/errors';
import { defaultView } from '../../app/session/default-view';
import { SESSION_VERSION } from '../../app/session/layout';
import type { ComparisonPlan, Manifest, Note, View } from '../../app/session/manifest';
import type { SessionFolder } from '../sessions/library';
import { closeAll } from '../sources/evidence';
import { newId } from './ids';
import { Keeper } from './keeper';
import { OpenRun } from './open-run';
import type { Work } from './work';

/** Runs, notes and a view. Until it is kept, nothing of it is on disk. */
export class OpenSession {
  readonly id = newId();
  createdAt = new Date().toISOString();
  runs: OpenRun[] = [];
  notes: Note[] = [];
  comparison: ComparisonPlan | null = null;
  fleet = false;
  view: View = defaultView();
  private keeper: Keeper | null = null;

  constructor(
    public name: string,
    readonly onChange: () => void,
  ) {}

  get live(): boolean {
    return this.runs.some((run) => run.live);
  }

  /** Where it is kept, or null. */
  get folder(): SessionFolder | null {
    return this.keeper?.folder ?? null;
  }

  addRun(name: string, id = newId()): OpenRun {
    const run = new OpenRun(id, name, this.onChange);
    this.runs.push(run);
    return run;
  }

  runById(id: string): OpenRun {
    const run = this.runs.find((run) => run.id === id);
    if (!run) throw new InputError('That run', 'is no longer open');
    return run;
  }

  async removeRun(run: OpenRun): Promise<void> {
    this.runs = this.runs.filter((other) => other !== run);
    this.onChange();
    await run.close();
  }

  /** From now on the session saves by itself. */
  keepIn(folder: SessionFolder): void {
    this.keeper ??= new Keeper(this, folder);
  }

  /** Call after any change that the manifest holds. Resolves once a kept session has stored it, or failed to. */
  async changed(): Promise<void> {
    const saved = this.keeper?.save();
    this.onChange();
    await saved;
  }

  /** Resolves when nothing is on its way into the library. */
  async stored(): Promise<void> {
    await this.keeper?.settled();
  }

  /** Takes over all that a stored session holds apart from its runs. */
  adopt({ name, createdAt, notes, comparison, fleet, view }: Manifest): void {
    Object.assign(this, { name, createdAt, notes, comparison, fleet, view });
  }

  manifest(): Manifest {
    const runs = this.runs
      .filter((run) => run.settledSources.length > 0)
      .map(({ id, name, settledSources }) => ({
        id,
        name,
        sources: settledSources.map(({ source: { id, name, offsetMs } }) => ({ id, name, offsetMs })),
      }));
    return {
      version: SESSION_VERSION,
      name: this.name,
      createdAt: this.createdAt,
      runs,
      notes: this.notes,
      comparison: this.comparison,
      fleet: this.fleet,
      view: this.view,
    };
  }

  /** Writes a portable file, and returns how many lines stayed out of it. */
  async saveAs(path: string, work: Work): Promise<number> {
    const { savePortable } = await import('../sessions/portable');
    await this.stored();
    const sources = this.runs.flatMap(({ settledSources, live }) =>
      settledSources.map((open) => {
        work.expect(open.bytesRead);
        return { id: open.source.id, files: [...open.files], live };
      }),
    );
    return savePortable(path, this.manifest(), sources, {
      signal: work.signal,
      onProgress: (bytes) => work.advance(bytes),
    });
  }

  state(): SessionState {
    const { id, name, notes, comparison, fleet, view, keeper } = this;
    const runs = this.runs.map((run) => run.state(keeper === null));
    return {
      id,
      name,
      storage: keeper?.storage ?? 'viewing',
      storageProblem: keeper?.problem ?? null,
      runs,
      notes,
      comparison,
      fleet,
      view,
    };
  }

  /** Ends recording, and waits until all is stored. */
  async close(): Promise<void> {
    await Promise.all(this.runs.map((run) => run.stopFollowing()));
    await this.keeper?.close();
    await closeAll(this.runs);
  }
}
