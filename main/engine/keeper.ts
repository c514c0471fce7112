import type { SessionState } from '../../app/api';
import type { Manifest } from '../../app/session/manifest';
import type { SessionFolder } from '../sessions/library';
import { closeAll } from '../sources/evidence';
import { explain } from '../sources/system-errors';
import type { OpenRun } from './open-run';
import type { OpenSource } from './open-source';

interface Kept {
  readonly runs: readonly OpenRun[];
  manifest(): Manifest;
  onChange(): void;
}

/** Saves a kept session into its folder in the background: the manifest first, and then any evidence not yet there. */
export class Keeper {
  problem: string | null = null;
  private manifestWrites = Promise.resolve();
  private copies = Promise.resolve();
  private copying = 0;
  private written = '';

  constructor(
    private readonly session: Kept,
    readonly folder: SessionFolder,
  ) {}

  get storage(): SessionState['storage'] {
    if (this.problem) return 'failed';
    return this.copying > 0 ? 'saving' : 'saved';
  }

  /** Resolves when the manifest is written, which never waits for a long copy. It does not reject. */
  save(): Promise<void> {
    this.manifestWrites = this.manifestWrites.then(() => this.attempt(() => this.writeManifest()));
    if (this.uncopied().length > 0) {
      this.copying++;
      this.copies = Promise.all([this.copies, this.manifestWrites]).then(async () => {
        await this.attempt(() => this.copyEvidence());
        this.copying--;
        this.session.onChange();
      });
    }
    return this.manifestWrites;
  }

  async settled(): Promise<void> {
    await Promise.all([this.manifestWrites, this.copies]);
  }

  private uncopied(): OpenSource[] {
    return this.session.runs.flatMap((run) => run.settledSources).filter((source) => !source.inLibrary);
  }

  private async writeManifest(): Promise<void> {
    const manifest = this.session.manifest();
    const json = JSON.stringify(manifest);
    if (json !== this.written) await this.folder.writeManifest(manifest);
    this.written = json;
  }

  private async copyEvidence(): Promise<void> {
    for (const open of this.uncopied()) {
      const originals = open.files;
      open.files = await this.folder.copySource(open.source.id, originals);
      open.inLibrary = true;
      await closeAll(originals);
    }
  }

  /** A failure is shown until a later change, which tries again, succeeds. */
  private async attempt(write: () => Promise<void>): Promise<void> {
    const before = this.problem;
    try {
      await write();
      if (this.uncopied().length === 0) this.problem = null;
    } catch (error) {
      this.problem = explain(error, this.folder.path, 'written').message;
    }
    if (this.problem !== before) this.session.onChange();
  }
}
