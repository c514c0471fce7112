import { createBirpc, type BirpcReturn } from 'birpc';
import {
  ENGINE_PORT_MESSAGE,
  type DesktopApi,
  type DesktopCommand,
  type EngineApi,
  type WindowApi,
  type WorkbenchState,
} from '../../app/api';
import { attempt } from '../state/messages';

declare global {
  interface Window {
    desktop: DesktopApi<File>;
  }
}

let current: BirpcReturn<EngineApi, WindowApi> | null = null;

export function engine(): EngineApi {
  if (!current) throw new Error('The engine has not started yet.');
  return current;
}

/** Resolves once the first state has arrived. Commands wait for that too. */
export function connect(
  onState: (state: WorkbenchState, newEngine: boolean) => void,
  onCommand: (command: DesktopCommand) => void,
): Promise<void> {
  const connected = new Promise<void>((resolve) => {
    window.addEventListener('message', (event) => {
      if (event.source !== window || event.data !== ENGINE_PORT_MESSAGE) return;
      attach(event.ports[0], { stateChanged: (state) => onState(state, false) });
      void attempt(async () => onState(await engine().state(), true)).then(resolve);
    });
  });
  window.desktop.connect((command) => void connected.then(() => onCommand(command)));
  return connected;
}

function attach(port: MessagePort, windowApi: WindowApi): void {
  current?.$close(new Error('The engine stopped, and was started again.'));
  current = createBirpc<EngineApi, WindowApi>(windowApi, {
    post: (message) => port.postMessage(message),
    on: (receive) => {
      port.onmessage = (event): void => receive(event.data);
    },
    off: () => port.close(),
    timeout: -1,
  });
}
