// The entry of the utility process that hosts the engine.
import { createBirpc, type BirpcReturn } from 'birpc';
import type { MessagePortMain } from 'electron';
import type { EngineApi, WindowApi, WorkbenchState } from '../../app/api';
import { messageOf } from '../../app/errors';
import { createEngine } from '../engine/engine';
import { Workbench } from '../engine/workbench';
import { stallsightHome } from '../sessions/home';
import { Library } from '../sessions/library';
import type { EngineMessage, HostMessage } from './channels';
import { Checkpoints, type Checkpoint } from './checkpoint';

/** Live logs should feel instant. While a file is read, each update costs the reader a round of queries. */
const UPDATE_MS = { usual: 30, whileReading: 250 };

const [examplesFolder] = process.argv.slice(2);
const workbench = new Workbench(new Library(stallsightHome()), scheduleUpdate);
const checkpoints = new Checkpoints(
  createEngine(workbench, examplesFolder),
  (changes) => tellHost({ type: 'checkpoint', changes }),
  scheduleUpdate,
);
const engine: EngineApi = { ...checkpoints.engine, state: () => Promise.resolve(shownState()) };
let recovering = false;
let window: BirpcReturn<WindowApi, EngineApi> | null = null;
let update: NodeJS.Timeout | null = null;
let nextUpdateAt = 0;

function tellHost(message: EngineMessage): void {
  process.parentPort.postMessage(message);
}

/** The window takes a session's view when it first sees it, so a recovered one is held back until it has its view. */
function shownState(): WorkbenchState {
  const state = workbench.state();
  return recovering ? { ...state, session: null } : state;
}

async function recover(from: Checkpoint): Promise<void> {
  recovering = true;
  const problem = await checkpoints.recover(from).then((whole) => (whole ? null : 'That was cancelled.'), messageOf);
  recovering = false;
  sendState();
  tellHost({ type: 'recovered', problem });
}

function scheduleUpdate(): void {
  update ??= setTimeout(sendState, Math.max(0, nextUpdateAt - performance.now()));
}

function sendState(): void {
  if (update) clearTimeout(update);
  update = null;
  const state = shownState();
  if (!recovering) checkpoints.observe(state, workbench.shown?.folder?.path ?? null);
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
  if (data.type === 'connect') connect(ports[0]);
  else if (data.type === 'recover') void recover(data.from);
  else if (data.type === 'close-session') void workbench.closeSession();
  else void workbench.closeSession().finally(() => process.exit(0));
});
