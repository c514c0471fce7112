import { once } from 'node:events';
import { join } from 'node:path';
import { MessageChannelMain, utilityProcess, type UtilityProcess, type WebContents } from 'electron';
import { channels, type HostMessage } from './channels';

/** Keeps an engine that cannot start from spinning. */
const RESTART_DELAY_MS = 500;

/** Runs the engine in a process of its own, so that a huge log can neither block nor crash the app. */
export class EngineHost {
  private child: UtilityProcess | null = null;
  private stopping = false;

  constructor(
    private readonly appFolder: string,
    private readonly onRestart: () => void,
  ) {
    this.start();
  }

  /** Gives the window a new port to the engine. */
  connect(window: WebContents): void {
    const { port1, port2 } = new MessageChannelMain();
    this.child?.postMessage('connect' satisfies HostMessage, [port1]);
    window.postMessage(channels.enginePort, null, [port2]);
  }

  /** Resolves when the engine has stored everything and ended. */
  async stop(): Promise<void> {
    this.stopping = true;
    if (!this.child) return;
    this.child.postMessage('shut-down' satisfies HostMessage);
    await once(this.child, 'exit');
  }

  private start(): void {
    const entry = join(this.appFolder, 'out/main/engine.js');
    this.child = utilityProcess.fork(entry, [join(this.appFolder, 'examples')], { serviceName: 'Stallsight engine' });
    this.child.once('exit', () => {
      this.child = null;
      setTimeout(() => {
        if (this.stopping) return;
        this.start();
        this.onRestart();
      }, RESTART_DELAY_MS);
    });
  }
}
