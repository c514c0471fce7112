import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { liveCommandSchema } from '../../app/api/live';
import { commandText } from '../../app/live/commands';
import { idSchema } from '../../app/session/manifest';
import type { SessionFolder } from '../sessions/library';
import { writePrivately } from '../sessions/private-files';
import type { OpenRun } from './open-run';
import type { OpenSession } from './open-session';

// Where a run's live sources came from. This lies beside a session of the library, and never goes into a shared file.

const targetSchema = z.union([
  z.object({ paths: z.array(z.string()) }),
  z.object({ command: liveCommandSchema, folder: z.string() }),
]);

const originSchema = z.object({
  target: targetSchema,
  sources: z.array(
    z.object({
      id: idSchema,
      /** Of its feed. */
      key: z.string(),
      /** The offsets in the source at which a file began within a line, and so within a recorded file. */
      joins: z.array(z.int().min(0)),
    }),
  ),
});

export type Target = z.infer<typeof targetSchema>;
export type Origin = z.infer<typeof originSchema>;

/** What one run has followed. */
export class Origins {
  private saved = Promise.resolve();

  constructor(
    private readonly path: string,
    public all: Origin[] = [],
  ) {}

  static of(run: OpenRun, folder: SessionFolder): Origins {
    return (run.origins ??= new Origins(pathOf(run, folder)));
  }

  /** The paths and command lines. */
  describe(origins: readonly Origin[]): string[] {
    return origins.flatMap(({ target }) => ('paths' in target ? target.paths : commandText(target.command)));
  }

  save(): Promise<void> {
    return (this.saved = this.saved.catch(() => {}).then(() => writePrivately(this.path, JSON.stringify(this.all))));
  }
}

/** Lets the runs of a session that we hold offer to resume. It runs nothing, and reads only the session's folder. */
export async function findOrigins({ runs, folder }: OpenSession): Promise<void> {
  if (!folder) return;
  for (const run of runs) {
    const path = pathOf(run, folder);
    // Without it the session is whole, and only cannot be resumed.
    const stored = await readFile(path, 'utf8')
      .then((json) => z.array(originSchema).parse(JSON.parse(json)))
      .catch(() => null);
    if (stored) run.origins = new Origins(path, stored);
  }
}

function pathOf(run: OpenRun, folder: SessionFolder): string {
  return join(folder.path, 'live', `${run.id}.json`);
}
