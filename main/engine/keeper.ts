import { isDeepStrictEqual } from 'node:util';
import type { SessionState } from '../../app/api';
import type { Manifest } from '../../app/session/manifest';
import type { SessionFolder } from '../sessions/library';
import { closeAll } from '../sources/evidence';
import { explain } from '../sources/system-errors';
import type { OpenRun } from './open-run';
import type { OpenSource } from './open-source';

type Part = 'manifest' | 'evidence';

interface Kept {
  readonly runs: readonly OpenRun[];
  manifest(): Manifest;
  onChange(): void;
}

/** Saves a kept session into its folder in the background: the manifest first, and then any evidence not yet there. */
export class Keeper {
  private readonly problems: Record<Part, string | null> = { manifest: null, evidence: null };
  private manifestWrites = Promise.resolve();
  private copies = Promise.resolve();
  private copying = 0;
  private written: Manifest | null = null;

  constructor(
    private readonly session: Kept,
    readonly folder: SessionFolder,
  ) {}

  get problem(): string | null {
    return this.problems.manifest ?? this.problems.evidence;
  }

  get storage(): SessionState['storage'] {
    if (this.problem) return 'failed';
    return this.copying > 0 ? 'saving' : 'saved';
  }

  /** Resolves when the manifest is written, which never waits for a long copy. It does not reject. */
  save(): Promise<void> {
    this.manifestWrites = this.manifestWrites.then(() => this.attempt('manifest', () => this.writeManifest()));
    if (this.uncopied().length > 0) {
      this.copying++;
      this.copies = Promise.all([this.copies, this.manifestWrites]).then(async () => {
        await this.attempt('evidence', () => this.copyEvidence());
        this.copying--;
        this.session.onChange();
      });
    }
    return this.manifestWrites;
  }

  async settled(): Promise<void> {
    await Promise.all([this.manifestWrites, this.copies]);
  }

  /** Lets another Stallsight have the session. */
  async close(): Promise<void> {
    await this.settled();
    await this.folder.release();
  }

  private uncopied(): OpenSource[] {
    return this.session.runs.flatMap((run) => run.settledSources).filter((source) => !source.inLibrary);
  }

  private async writeManifest(): Promise<void> {
    // Merely opening a session leaves its folder as it was.
    this.written ??= await this.folder.storedManifest().catch(() => null);
    const manifest = structuredClone(this.session.manifest());
    if (!isDeepStrictEqual(manifest, this.written)) await this.folder.writeManifest(manifest);
    this.written = manifest;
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
  private async attempt(part: Part, write: () => Promise<void>): Promise<void> {
    const before = this.problem;
    try {
      await write();
      this.problems[part] = null;
    } catch (error) {
      this.problems[part] = explain(error, this.folder.path, 'written').message;
    }
    if (this.problem !== before) this.session.onChange();
  }
}
