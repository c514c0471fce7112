import type { Excerpt } from '../../app/export/rows';
import type { Range } from '../../app/model/time';
import type { OpenRun } from '../engine/open-run';
import type { OpenSession } from '../engine/open-session';

export function excerptOf({ notes }: OpenSession, { id, name, run }: OpenRun, range: Range | null): Excerpt {
  return { name, run, range, notes: notes.filter((note) => note.run === id) };
}
