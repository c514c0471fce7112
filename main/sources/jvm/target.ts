import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, messageOf } from '../../../app/errors';
import { findJcmd } from './find-jcmd';
import { inspect } from './inspect';
import { gistOf, JCMD_TIMEOUT_MS, runJcmd } from './jcmd';
import { OBSTACLES, type JvmProcess, type Obstacle } from './jvm-process';
import { birthOf } from '../processes';
import { overBridge, removeBridge } from './socket-bridge';

const EXIT_POLL_MS = 250;
/** A JVM stops answering a moment before its process ends. */
const SHUTDOWN_MS = 1500;
/** jcmd did not get through, as opposed to the JVM declining a command. */
const NOT_REACHED = /^(?:com\.sun\.tools\.attach\.|java\.io\.IOException|Error occurred during init|Error: )/;

/** The JVM may well answer later: it is suspended, or in a very long pause. */
export class NoAnswerError extends InputError {}

export function refusal(pid: number, obstacle: Obstacle): InputError {
  return new (obstacle === 'suspended' ? NoAnswerError : InputError)(`Process ${pid}`, OBSTACLES[obstacle]);
}

/** One JVM, and the only way by which commands reach it. */
export class Target {
  private constructor(
    readonly jvm: JvmProcess,
    private readonly jcmd: string,
  ) {}

  static async find(pid: number): Promise<Target> {
    const jvm = await inspect(pid);
    if (typeof jvm === 'string') throw refusal(pid, jvm);
    if (jvm.obstacle) throw refusal(pid, jvm.obstacle);
    const jcmd = await findJcmd(jvm);
    if (jcmd === null) throw refusal(pid, 'noJcmd');
    return new Target(jvm, jcmd);
  }

  get subject(): string {
    return `Process ${this.jvm.pid}`;
  }

  /** The JVM's answer. The caller must read it, because jcmd exits with 0 when a command fails. */
  async ask(...command: string[]): Promise<string> {
    await this.verify();
    const { text, ending } = await overBridge(this.jvm, () =>
      runJcmd(this.jcmd, this.jvm, command).catch((error: unknown) => {
        throw new InputError(this.jcmd, `could not be run as ${this.jvm.user}: ${messageOf(error)}`);
      }),
    );
    if (ending === 'interrupted') return this.ask(...command);
    if (ending === 'timedOut')
      throw new NoAnswerError(this.subject, `did not answer ${command[0]} in ${JCMD_TIMEOUT_MS / 1000} s`);
    if (NOT_REACHED.test(text)) throw await this.failure('could not be reached', text);
    return text;
  }

  /** Removes what it took to reach the JVM. */
  release(): Promise<void> {
    return removeBridge(this.jvm);
  }

  /** The error for an unexpected answer, unless the cause is that the JVM is exiting. */
  async failure(cause: string, answer: string): Promise<InputError> {
    if (await this.exitsBefore(AbortSignal.timeout(SHUTDOWN_MS))) return refusal(this.jvm.pid, 'exited');
    return new InputError(this.subject, `${cause}: ${gistOf(answer)}`);
  }

  async hasExited(): Promise<boolean> {
    return (await birthOf(this.jvm.pid)) !== this.jvm.birth;
  }

  async exitsBefore(signal: AbortSignal): Promise<boolean> {
    while (!signal.aborted) {
      // Failing to look, as when we are out of file handles, says nothing about the JVM.
      if (await this.hasExited().catch(() => false)) return true;
      await sleep(EXIT_POLL_MS, null, { signal }).catch(() => {});
    }
    return false;
  }

  /** jcmd sends SIGQUIT to whatever has the pid, and that ends most programs. */
  private async verify(): Promise<void> {
    const now = await inspect(this.jvm.pid);
    if (typeof now === 'string' || now.birth !== this.jvm.birth) throw refusal(this.jvm.pid, 'exited');
    if (now.obstacle) throw refusal(this.jvm.pid, now.obstacle);
  }
}
