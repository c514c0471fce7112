// Uses the engine as the window does until it is killed, and prints all that the window would have shown.
import { appendFileSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createEngine } from '../../main/engine/engine';
import { Workbench } from '../../main/engine/workbench';
import { Library } from '../../main/sessions/library';
import { pauseLine } from './jvm-logs';

const [mode, home, log, saved] = process.argv.slice(2);
const follow = mode === 'record';
const say = (shown: object) => writeSync(1, `${JSON.stringify(shown)}\n`);
let pauses = 0;

const workbench = new Workbench(new Library(home), () => {
  const { shown } = workbench;
  const count = shown?.runs[0].run.sources[0]?.datasets[0]?.tables.pauses.length ?? 0;
  if (count > pauses && (follow || shown!.state().storage === 'saved')) say({ pauses: (pauses = count) });
});
const engine = createEngine(workbench, home);

say({});
await engine.open({ paths: [log], follow, into: 'new-session' });
for (let notes = 1; ; notes++) {
  await engine.addNote({ run: workbench.session.runs[0].id, time: null, text: `note ${notes}` });
  say({ notes });
  const before = pauses;
  if (follow) appendFileSync(log, Array.from({ length: 300 }, (_, id) => pauseLine(before + id)).join(''));
  await engine.saveAs({ path: saved });
  say({ savedNotes: notes, savedPauses: before });
  while (follow && pauses < before + 300) await sleep(1);
}
