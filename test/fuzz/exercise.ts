import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../app/errors';
import { pauseCharts } from '../../app/session/manifest';
import { reportText } from '../../main/cli/text/report';
import { createEngine } from '../../main/engine/engine';
import { Workbench } from '../../main/engine/workbench';
import { Library } from '../../main/sessions/library';

/** An `InputError` that only wraps a fault of ours. */
const DISGUISED =
  /Cannot read prop|is not a function|is not iterable|Invalid \w+( array)? (length|value)|call stack|allocation failed/;

function refusal(error: unknown): 'refused' {
  if (error instanceof InputError && !DISGUISED.test(error.message)) return 'refused';
  throw error;
}

/** Asks all that the window and the commands ask of a file. It throws for anything but an answer or a refusal by name. */
export async function exercise(path: string, scratch: string, withHtml: boolean): Promise<'read' | 'refused'> {
  const workbench = new Workbench(new Library(scratch), () => {});
  const engine = createEngine(workbench, scratch);
  try {
    await engine.open({ paths: [path], follow: false, into: 'new-session' });
  } catch (error) {
    return refusal(error);
  }
  const out = mkdtempSync(join(scratch, 'out-'));
  try {
    for (const { id: run, axis, panels, sources, problems } of (await engine.state()).session!.runs) {
      const disguised = problems.find((problem) => DISGUISED.test(problem));
      if (disguised) throw new Error(disguised);
      reportText(workbench.session.runById(run).report(null), axis, []);
      await engine.overview({ run, buckets: 200 });
      if (axis) {
        const { from, to } = axis.span;
        await engine.figures({ run, range: { from: from / 2 + to / 2, to } });
        for (const pauseChart of pauseCharts) await engine.charts({ run, range: axis.span, buckets: 200, pauseChart });
      }
      for (const name of panels) await engine.panel({ run, name, range: null, visible: null, buckets: 200 });
      const members = [{ run, range: null }];
      workbench.session.comparison = {
        baseline: members,
        candidate: members,
        warmUpMs: null,
        margin: null,
        pickedBy: null,
      };
      await engine.comparison({ retest: true });
      await engine.exportTrace({ run, range: null, path: join(out, `${run}.json`) }).catch(refusal);
      await engine.exportTables({ run, range: null, path: join(out, run) }).catch(refusal);
      if (withHtml) await engine.exportReport({ run, range: null, path: join(out, `${run}.html`) });
      await engine.longestEvent({ run, range: null });
      for (const { id: source } of sources) await engine.lines({ run, source, from: 1, count: 200 });
    }
    await engine.saveAs({ path: join(out, 'saved.stallsight') });
    return 'read';
  } finally {
    await engine.closeSession();
    rmSync(out, { recursive: true });
  }
}
