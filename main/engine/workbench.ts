import { basename } from 'node:path';
import type { Destination, WorkbenchState } from '../../app/api';
import { InputError } from '../../app/errors';
import type { Library } from '../sessions/library';
import { closeAll } from '../sources/evidence';
import { openPaths } from '../sources/paths';
import { StreamFile } from '../sources/stream-file';
import { follow } from './follow';
import { liveLogs, type LiveSource } from './live';
import { loadSession } from './load';
import { runNameOf, type OpenRun } from './open-run';
import { OpenSession } from './open-session';
import { Task, type Work } from './work';

const PASTED = 'Pasted text';

/** The session that the window shows, and the opening of others. What fails or is cancelled leaves it as it was. */
export class Workbench {
  private current: OpenSession | null = null;
  /** A session that is being read, and replaces `current` if that succeeds. */
  private incoming: OpenSession | null = null;
  private task: Task | null = null;
  private saving = false;
  private tasks: Promise<unknown> = Promise.resolve();
  private readonly closing = new Set<Promise<void>>();

  constructor(
    readonly library: Library,
    private readonly onChange: () => void,
  ) {}

  /** An incoming session is shown from its first evidence on, so that a bad file causes no flicker. */
  get shown(): OpenSession | null {
    const hasEvidence = this.incoming?.runs.some(({ run }) => run.alignment.clock !== null);
    return hasEvidence ? this.incoming : this.current;
  }

  get session(): OpenSession {
    if (!this.shown) throw new InputError('No session', 'is open');
    return this.shown;
  }

  get busy(): boolean {
    return this.task !== null;
  }

  sessionById(id: string): OpenSession | null {
    return [this.current, this.incoming].find((session) => session?.id === id) ?? null;
  }

  state(): WorkbenchState {
    const { task } = this;
    const progress = task && {
      label: task.label,
      doneBytes: task.doneBytes,
      totalBytes: task.totalBytes && Math.max(task.totalBytes, task.doneBytes),
    };
    return { session: this.shown?.state() ?? null, task: progress };
  }

  async open(paths: string[], into: Destination): Promise<void> {
    const name = runNameOf(paths);
    await this.perform(`Reading ${name}`, async (work) => {
      const opened = await openPaths(paths, true);
      if (opened.kind === 'logs') {
        return this.fillRun(name, into, async (_session, run) => {
          const isWholeRun = run.sources.length === 0 && opened.onDisk;
          await run.readLogs(opened.sets, work);
          // Recordings and totals do not grow line by line.
          const grows = run.run.alignment.clock !== null && !run.run.sources.some((source) => source.isRecording);
          run.followablePaths = isWholeRun && grows ? paths : null;
        });
      }
      if (this.current?.live) {
        if (opened.kind === 'portable') await closeAll([...opened.entries.values()]);
        throw new InputError(name, 'is a session, and opening it would end the recording. Stop following first');
      }
      // It may be one that is still on its way into the library.
      await Promise.all([this.current?.stored(), this.closed()]);
      await this.replaceSession(name, (session) => loadSession(session, opened, this.library, work));
    });
  }

  async follow(live: LiveSource, into: Destination): Promise<void> {
    await this.perform(`Catching up with ${live.label}`, (work) =>
      this.fillRun(live.label, into, (session, run) => follow(session, run, live, this.library, work)),
    );
  }

  /** Reads a viewed run again, live. Its id stays, and with it its view. */
  async takeLive(runId: string): Promise<void> {
    await this.perform('Catching up', async (work) => {
      const { session } = this;
      const viewed = session.runById(runId);
      if (!viewed.followablePaths || session.folder)
        throw new InputError(viewed.name, 'cannot be followed from here. Open it as a live log');
      const live = viewed.successor();
      session.runs = session.runs.map((run) => (run === viewed ? live : run));
      try {
        await follow(session, live, liveLogs(viewed.followablePaths, viewed.name), this.library, work);
      } catch (error) {
        session.runs = session.runs.map((run) => (run === live ? viewed : run));
        throw error;
      }
      await viewed.close();
    });
  }

  async paste(text: string, into: Destination): Promise<void> {
    const sets = [{ name: PASTED, files: [new StreamFile(PASTED, [Buffer.from(text)], true)] }];
    await this.perform('Reading pasted text', (work) =>
      this.fillRun(PASTED, into, (_session, run) => run.readLogs(sets, work)),
    );
  }

  /** Replaces the open session with one that `fill` reads. False if that was cancelled. */
  async openSession(name: string, fill: (session: OpenSession, work: Work) => Promise<unknown>): Promise<boolean> {
    const opened = await this.perform(`Reading ${name}`, async (work) => {
      if (this.shown?.live) throw new InputError(name, 'would end the recording. Stop following first');
      await this.replaceSession(name, async (session) => void (await fill(session, work)));
      return true;
    });
    return opened ?? false;
  }

  /** How many lines stayed out of the file, or null if it was cancelled. */
  saveAs(path: string): Promise<number | null> {
    return this.perform(`Saving ${basename(path)}`, async (work) => {
      this.saving = true;
      return this.session.saveAs(path, work).finally(() => (this.saving = false));
    });
  }

  /** Changes the session in a way that makes it worth keeping. */
  async changeAndKeep(change: (session: OpenSession) => void): Promise<void> {
    const { session } = this;
    change(session);
    session.keepIn(this.library.sessionFolder(session.id));
    await session.changed();
  }

  /** Runs long work after any before it. Null if it was cancelled. */
  perform<Result>(label: string, work: (work: Work) => Promise<Result>): Promise<Result | null> {
    const result = this.tasks.then(async () => {
      const task = (this.task = new Task(label, this.onChange));
      this.onChange();
      try {
        return await work(task);
      } catch (error) {
        if (task.signal.aborted) return null;
        throw error;
      } finally {
        this.task = null;
        this.onChange();
      }
    });
    this.tasks = result.catch(() => {});
    return result;
  }

  cancel(): void {
    this.task?.cancel();
  }

  /** Resolves when everything that was open is stored. A file that is being saved is finished first. */
  async closeSession(): Promise<void> {
    if (!this.saving) this.cancel();
    await this.tasks;
    this.show(null);
    await this.closed();
  }

  /** Resolves when the sessions that are no longer shown are stored. */
  async closed(): Promise<void> {
    await Promise.all(this.closing);
  }

  private async fillRun(
    name: string,
    into: Destination,
    fill: (session: OpenSession, run: OpenRun) => Promise<void>,
  ): Promise<void> {
    const session = this.current;
    if (!session || (into === 'new-session' && !session.live)) {
      return this.replaceSession(name, (session) => fill(session, session.addRun(name)));
    }
    const run = typeof into === 'string' ? session.addRun(name) : session.runById(into.run);
    try {
      await fill(session, run);
    } catch (error) {
      if (typeof into === 'string') await session.removeRun(run);
      throw error;
    }
    await session.changed();
  }

  private async replaceSession(name: string, fill: (session: OpenSession) => Promise<void>): Promise<void> {
    const session = (this.incoming = new OpenSession(name, this.onChange));
    try {
      await fill(session);
      this.show(session);
      await session.changed();
    } catch (error) {
      await session.close();
      throw error;
    } finally {
      this.incoming = null;
    }
  }

  private show(session: OpenSession | null): void {
    if (this.current) {
      const closed: Promise<void> = this.current.close().finally(() => this.closing.delete(closed));
      this.closing.add(closed);
    }
    this.current = session;
    this.onChange();
  }
}
