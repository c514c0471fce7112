import { spawn, type ChildProcess } from 'node:child_process';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { StreamQueue } from '../stream-feed';

export interface Launch {
  /** A program with its arguments, or a line for the shell. */
  program: readonly string[] | string;
  folder: string;
  /** Whether error output joins the output, in the order in which the two were written. */
  mergesErrors: boolean;
}

export interface Ending {
  /** Null if it was killed, or could not start. */
  status: number | null;
  /** "ended with status 1" */
  how: string;
}

const GRACE_MS = 1000;
const KEPT_ERROR_LENGTH = 2000;
/**
 * Waits on a pipe that only we hold open, and then ends its process group. The kernel closes that pipe
 * however we die, so no descendant outlives a `kill -9`.
 */
const GUARD = `(trap '' TERM; read -r _ <&3; kill -s TERM 0; sleep 1; kill -s KILL 0) >/dev/null 2>&1 &`;

/** One run of a command, with all the processes that it starts. */
export class Child {
  readonly output: StreamQueue;
  readonly startedAt = Date.now();
  /** Set once it has exited and all its output is queued. */
  ending: Ending | null = null;
  /** When its error output last had a blank line, which is how our script for ssh says that all is sent. */
  beatAt: number | null = null;
  private readonly process: ChildProcess;
  private readonly ended: Promise<void>;
  private errors = '';
  private latestBeatAt: number | null = null;
  private stopped: Promise<void> | null = null;

  constructor(launch: Launch) {
    const child = (this.process = start(launch));
    const [stdout, stderr] = [child.stdout, child.stderr] as Readable[];
    this.output = new StreamQueue(stdout);
    stderr.setEncoding('utf8').on('data', (text: string) => this.noteError(text));
    const exited = new Promise<Ending>((resolve) => {
      child.on('error', ({ message }) => resolve({ status: null, how: `could not be started (${message})` }));
      child.on('exit', (status, signal) =>
        resolve({ status, how: signal ? `was ended by ${signal}` : `ended with status ${status}` }),
      );
    });
    const lastWords = new Promise((resolve) => stderr.on('close', resolve));
    this.ended = Promise.all([exited, this.output.ended]).then(async ([ending]) => {
      // A process that it left behind may hold the error output open.
      await Promise.race([lastWords, sleep(100)]);
      this.ending = ending;
    });
  }

  /** The last lines of its error output, on one line. */
  get lastErrors(): string {
    const lines = this.errors.split('\n').map((line) => line.trim());
    return lines
      .filter(Boolean)
      .slice(-3)
      .reduce((text, line) => `${text}${/^$|[.:,;!?]$/.test(text) ? '' : ';'} ${line}`, '')
      .trim();
  }

  noteError(text: string): void {
    // After a suspend, the latest beat can be an old one that waited in the pipe.
    if (text === '\n') [this.beatAt, this.latestBeatAt] = [this.latestBeatAt, Date.now()];
    this.errors = (this.errors + text).replace(/\n\s*\n/g, '\n').slice(-KEPT_ERROR_LENGTH);
  }

  /** Ends it and its descendants, first by asking. */
  stop(): Promise<void> {
    return (this.stopped ??= this.endGroup());
  }

  private async endGroup(): Promise<void> {
    this.signal('SIGTERM');
    const grace = new AbortController();
    await Promise.race([this.ended, sleep(GRACE_MS, null, { signal: grace.signal }).catch(() => {})]);
    grace.abort();
    this.signal('SIGKILL');
    for (const stream of this.process.stdio) stream?.destroy();
  }

  private signal(signal: NodeJS.Signals): void {
    const { pid, exitCode } = this.process;
    if (pid === undefined) return;
    if (process.platform === 'win32') {
      if (exitCode === null) spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
      return;
    }
    try {
      // The guard lives until this kills it, so the group's id is nobody else's.
      process.kill(-pid, signal);
    } catch {
      // The command has ended its group itself.
    }
  }
}

function start({ program, folder: cwd, mergesErrors }: Launch): ChildProcess {
  if (process.platform === 'win32') {
    const [file, ...args] = typeof program === 'string' ? [program] : program;
    return spawn(file, args, { cwd, shell: file === program, stdio: ['ignore', 'pipe', 'pipe'], windowsHide: true });
  }
  const words = typeof program === 'string' ? ['/bin/sh', '-c', program] : program;
  const script = `${GUARD} exec "$@" 3<&-${mergesErrors ? ' 2>&1' : ''}`;
  return spawn('/bin/sh', ['-c', script, 'sh', ...words], {
    cwd,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
}
