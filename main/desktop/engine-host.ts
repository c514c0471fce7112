import { once } from 'node:events';
import { join } from 'node:path';
import { MessageChannelMain, utilityProcess, type UtilityProcess, type WebContents } from 'electron';
import { channels, type EngineMessage, type HostMessage } from './channels';
import { EMPTY_CHECKPOINT, type Checkpoint } from './checkpoint';
import { Crashes } from './crashes';

/** It doubles with each crash in a row, which keeps an engine that cannot start from spinning. */
const RESTART_DELAY_MS = { first: 250, longest: 30_000 };

interface RestartListener {
  /** A new engine runs, and needs a port. */
  onRestart(): void;
  /** `message` says what happened, and what became of the session. */
  onRecovery(message: string, wasLive: boolean): void;
}

/** Runs the engine in a process of its own, so that a huge log can neither block nor crash the app. */
export class EngineHost {
  private child: UtilityProcess | null = null;
  private stopping = false;
  private checkpoint = EMPTY_CHECKPOINT;
  private readonly crashes = new Crashes();

  constructor(
    private readonly appFolder: string,
    private readonly listener: RestartListener,
  ) {
    this.start();
  }

  /** Gives the window a new port to the engine. Between two engines it gets none, until `onRestart`. */
  connect(window: WebContents): void {
    if (!this.child) return;
    const { port1, port2 } = new MessageChannelMain();
    this.child.postMessage({ type: 'connect' } satisfies HostMessage, [port1]);
    window.postMessage(channels.enginePort, null, [port2]);
  }

  closeSession(): void {
    this.tell({ type: 'close-session' });
  }

  /** Resolves when the engine has stored everything and ended. */
  async stop(): Promise<void> {
    this.stopping = true;
    if (!this.child) return;
    this.tell({ type: 'shut-down' });
    await once(this.child, 'exit');
  }

  private tell(message: HostMessage): void {
    this.child?.postMessage(message);
  }

  private start(): UtilityProcess {
    const entry = join(this.appFolder, 'out/main/engine.js');
    const child = utilityProcess.fork(entry, [join(this.appFolder, 'examples')], { serviceName: 'Stallsight engine' });
    child.on('message', (message: EngineMessage) => {
      if (message.type === 'checkpoint') this.checkpoint = { ...this.checkpoint, ...message.changes };
    });
    child.once('exit', () => {
      this.child = null;
      this.crashes.add();
      const delayMs = Math.min(RESTART_DELAY_MS.first * 2 ** (this.crashes.inARow - 1), RESTART_DELAY_MS.longest);
      setTimeout(() => this.restart(), delayMs);
    });
    return (this.child = child);
  }

  private restart(): void {
    if (this.stopping) return;
    const lost = this.checkpoint;
    const givesUp = this.crashes.looping;
    this.checkpoint = givesUp ? EMPTY_CHECKPOINT : { ...lost, task: null };
    this.start().on('message', (message: EngineMessage) => {
      if (message.type !== 'recovered') return;
      this.crashes.cameBack();
      if (givesUp && lost.session) this.crashes.inARow = 0;
      const problem = givesUp ? 'The engine stopped three times in a row with it.' : message.problem;
      this.listener.onRecovery(describeRecovery(lost, problem), lost.session?.live ?? false);
    });
    this.tell({ type: 'recover', from: this.checkpoint });
    this.listener.onRestart();
  }
}

function describeRecovery({ session, task }: Checkpoint, problem: string | null): string {
  const doing = task ? ` while ${task[0].toLowerCase()}${task.slice(1)}` : '';
  const stopped = `The engine stopped${doing}, perhaps out of memory, and was started again.`;
  if (!session) return stopped;
  if (problem === null)
    return `${stopped} Your session is back${session.live ? ', but it is no longer recording' : ''}.`;
  return `${stopped} “${session.name}” was not reopened${session.folder ? ', and stays in the library' : ''}. ${problem}`;
}
