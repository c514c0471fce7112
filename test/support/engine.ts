import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createEngine } from '../../main/engine/engine';
import { Workbench } from '../../main/engine/workbench';
import { Library } from '../../main/sessions/library';
import { scratchFolder } from './scratch';

/** The engine as the window sees it. Pass a `home` again to restart on the same library. */
export function startEngine(home = scratchFolder()) {
  const engine = createEngine(new Workbench(new Library(home), () => {}), join(import.meta.dirname, '../../examples'));
  onTestFinished(() => engine.closeSession());
  const session = async () => (await engine.state()).session!;
  const run = async () => (await session()).runs[0];
  return {
    engine,
    home,
    session,
    run,
    open: (...paths: string[]) => engine.open({ paths, follow: false, into: 'new-session' }),
    figures: async () => engine.figures({ run: (await run()).id, range: null }),
  };
}
