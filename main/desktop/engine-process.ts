// The entry of the utility process that hosts the engine.
import { createBirpc, type BirpcReturn } from 'birpc';
import type { MessagePortMain } from 'electron';
import type { EngineApi, WindowApi } from '../../app/api';
import { createEngine } from '../engine/engine';
import { Workbench } from '../engine/workbench';
import { stallsightHome } from '../sessions/home';
import { Library } from '../sessions/library';
import type { HostMessage } from './channels';

/** Live logs should feel instant. While a file is read, each update costs the reader a round of queries. */
const UPDATE_MS = { usual: 30, whileReading: 250 };

const [examplesFolder] = process.argv.slice(2);
const workbench = new Workbench(new Library(stallsightHome()), scheduleUpdate);
const engine = createEngine(workbench, examplesFolder);
let window: BirpcReturn<WindowApi, EngineApi> | null = null;
let update: NodeJS.Timeout | null = null;
let nextUpdateAt = 0;

function scheduleUpdate(): void {
  update ??= setTimeout(sendState, Math.max(0, nextUpdateAt - performance.now()));
}

function sendState(): void {
  if (update) clearTimeout(update);
  update = null;
  const state = workbench.state();
  nextUpdateAt = performance.now() + (state.task?.doneBytes ? UPDATE_MS.whileReading : UPDATE_MS.usual);
  void window?.stateChanged.asEvent(state);
}

function connect(port: MessagePortMain): void {
  window?.$close();
  window = createBirpc<WindowApi, EngineApi>(engine, {
    post(message) {
      // An answer never overtakes the change that it reports, unless updates are being rationed.
      if (update && !workbench.busy) sendState();
      port.postMessage(message);
    },
    on: (receive) => port.on('message', ({ data }) => receive(data)),
  });
  port.start();
}

process.parentPort.on('message', ({ data, ports }: { data: HostMessage; ports: MessagePortMain[] }) => {
  if (data === 'connect') connect(ports[0]);
  else void workbench.closeSession().finally(() => process.exit(0));
});
