import { setTimeout as sleep } from 'node:timers/promises';
import type { LiveCommand } from '../../../app/api';
import { InputError } from '../../../app/errors';
import { commandName, programOf, stampOf, type Progress } from '../../../app/live/commands';
import { NEXT_FILE, NEXT_ROUND } from '../../../app/live/remote-script';
import { FOLLOWING, type Feed, type LogSink } from '../feed';
import { Child, type Ending } from './child';
import { LineBuffer } from './line-buffer';
import { ReplayFilter } from './replay-filter';

const BACK_OFF_MS = { first: 500, longest: 30_000 };
/** A command that ran this long is restarted as promptly as the first time. */
const STEADY_MS = 10_000;
/** How long the first poll waits for output or failure. */
const FIRST_SIGN_MS = { usual: 1500, toConnect: 12_000 };
/** With this long between two polls the machine has slept, and a connection may be dead without saying so. */
const ASLEEP_MS = 60_000;
/** What a shell exits with when it cannot run a program. */
const NOT_RUNNABLE = [126, 127];
const ROUND_LINE = Buffer.from(`${NEXT_ROUND}\n`);
const FILE_LINE = Buffer.from(`${NEXT_FILE}\n`);
const LINE_END = Buffer.from('\n');

export interface CommandOptions {
  folder: string;
  /** Which failures of the first attempt are the user's to correct, and not worth retrying. */
  givesUpOn: 'any' | 'not-runnable' | 'none';
}

/** A command's output. The command is restarted whenever it ends, and what it prints again is left out. */
export class CommandFeed implements Feed {
  readonly name: string;
  readonly resumption: Feed['resumption'];
  status: Feed['status'] = FOLLOWING;
  private readonly filter = new ReplayFilter();
  private readonly lines = new LineBuffer();
  private readonly progress: Progress = { stamp: null, idleMs: null };
  private child: Child | null = null;
  private attempts = 0;
  private backOffMs = BACK_OFF_MS.first;
  private startAt = 0;
  private polledAt = 0;
  /** When the output was last known to be up to date. */
  private caughtUpAt: number | null = null;
  /** Whether the current output has yet to give its first new line. */
  private atSeam = true;
  /** Whether the output before it was cut off, as against having said all that it had. */
  private wasCut = true;
  /** What a command that ended well printed last, without a line ending. */
  private lastLine: Buffer = Buffer.alloc(0);
  /** Whether the recording ends within a line, after a crash. */
  private endsTorn = false;
  private hasRecorded = false;
  private hasOutput = false;
  private isFinishing = false;

  constructor(
    private readonly command: LiveCommand,
    private readonly options: CommandOptions,
  ) {
    this.name = commandName(command);
    const push = (chunk: Uint8Array): void => {
      const lines = [...this.lines.linesIn(chunk)];
      for (const line of lines) this.filter.remember(line);
      this.noteStamp(lines);
      this.hasRecorded = true;
    };
    this.resumption = { key: '', memory: { push, beginFile: () => void this.lines.takeUnfinished() } };
  }

  get restarts(): number {
    return Math.max(0, this.attempts - 1);
  }

  async poll(sink: LogSink, signal: AbortSignal): Promise<void> {
    const hasSlept = this.polledAt > 0 && Date.now() - this.polledAt > ASLEEP_MS;
    if (!this.child && !this.isFinishing && Date.now() >= this.startAt) await this.start(signal);
    const { child } = this;
    // The user's own command may be the service itself.
    if (hasSlept && this.command.kind !== 'shell' && child && child.startedAt < this.polledAt) await child.stop();
    if (child) {
      const { ending } = child;
      await this.read(child, sink);
      if (ending) await this.noteEnd(child, ending);
      else if (Date.now() - child.startedAt > STEADY_MS) this.status = FOLLOWING;
    }
    if (this.isFinishing) await this.pass(this.takeLastLine(), sink);
    this.polledAt = Date.now();
  }

  async finish(): Promise<void> {
    this.isFinishing = true;
    await this.child?.stop();
  }

  async close(): Promise<void> {
    if (!this.isFinishing) await this.finish();
  }

  private async start(signal: AbortSignal): Promise<void> {
    const { command, options, progress } = this;
    this.endsTorn ||= this.lines.takeUnfinished().length > 0;
    this.beginOutput();
    this.hasOutput = false;
    progress.idleMs = this.caughtUpAt && Date.now() - this.caughtUpAt;
    const child = (this.child = new Child({
      program: command.kind === 'shell' ? command.line : programOf(command, progress),
      folder: options.folder,
      // A container's error output is part of its log.
      mergesErrors: command.kind === 'docker',
    }));
    if (this.attempts++ > 0) return;
    const awaitsHost = command.kind === 'ssh' && options.givesUpOn === 'any';
    const until = child.startedAt + (awaitsHost ? FIRST_SIGN_MS.toConnect : FIRST_SIGN_MS.usual);
    while (child.output.isEmpty && !child.ending && !child.beatAt && Date.now() < until)
      await sleep(10, null, { signal });
    // Docker's complaint is output too, and its exit is just behind.
    if (command.kind === 'docker' && !child.ending) await sleep(200, null, { signal });
  }

  private beginOutput(): void {
    this.filter.restart();
    this.atSeam = true;
  }

  private async read(child: Child, sink: LogSink): Promise<void> {
    const { command, filter } = this;
    const fresh: Buffer[] = [];
    for (const line of this.lines.linesIn(child.output.take())) {
      if (command.kind === 'docker' && stampOf(line.toString('latin1', 0, 40)) === null) {
        child.noteError(line.toString());
        continue;
      }
      this.hasOutput = true;
      if (command.kind === 'ssh' && line.subarray(-ROUND_LINE.length).equals(ROUND_LINE)) {
        await this.pass(fresh.splice(0), sink);
        this.beginOutput();
      } else if (command.kind === 'ssh' && line.subarray(-FILE_LINE.length).equals(FILE_LINE)) {
        // Copy-truncate can leave the rest of a line to the next file.
        this.lines.putBack(line.subarray(0, -FILE_LINE.length));
        filter.beginFile();
      } else filter.add(line, fresh);
    }
    if (this.hasOutput) this.status = FOLLOWING;
    await this.pass(fresh, sink);
  }

  private async pass(fresh: Buffer[], sink: LogSink): Promise<void> {
    if (fresh.length === 0) return;
    if (this.atSeam) await this.crossSeam(fresh[0], sink);
    await sink.push(Buffer.concat(fresh));
    this.noteStamp(fresh);
  }

  private async crossSeam(firstLine: Buffer, sink: LogSink): Promise<void> {
    const { hasJoined, hasReplayed } = this.filter;
    const { lastLine } = this;
    this.atSeam = false;
    this.lastLine = Buffer.alloc(0);
    if (!hasJoined || this.endsTorn) {
      if (!hasJoined && this.wasCut && this.hasRecorded) await sink.markLoss();
      await sink.beginFile(this.name);
    }
    this.hasRecorded = true;
    this.endsTorn = false;
    if (lastLine.length > 0 && !hasReplayed && !firstLine.subarray(0, lastLine.length).equals(lastLine))
      await sink.push(Buffer.concat([lastLine, LINE_END]));
  }

  private takeLastLine(): Buffer[] {
    const { lastLine } = this;
    this.lastLine = Buffer.alloc(0);
    if (lastLine.length === 0) return [];
    this.wasCut = false;
    return [Buffer.concat([lastLine, LINE_END])];
  }

  private noteStamp(lines: readonly Buffer[]): void {
    const last = lines.at(-1);
    if (last) this.progress.stamp = stampOf(last.toString('latin1', 0, 40)) ?? this.progress.stamp;
  }

  private async noteEnd(child: Child, { status, how }: Ending): Promise<void> {
    this.child = null;
    if (this.isFinishing && status !== 0) return;
    if (!this.isFinishing) await child.stop();
    // A line that was torn by a cut comes again whole, or not at all.
    const unfinished = this.lines.takeUnfinished();
    if (status === 0 && (unfinished.length > 0 || this.hasOutput)) this.lastLine = unfinished;
    if (this.hasOutput) this.wasCut = status !== 0 || this.command.kind !== 'shell';
    const isSteady = Date.now() - child.startedAt > STEADY_MS;
    this.caughtUpAt = child.beatAt ?? this.caughtUpAt;

    const errors = child.lastErrors.replace(/\.$/, '');
    const cause = errors ? `${how}: ${errors}` : how;
    const { givesUpOn } = this.options;
    const isHopeless = givesUpOn === 'any' ? status !== 0 : givesUpOn !== 'none' && NOT_RUNNABLE.includes(status ?? 0);
    if (this.attempts === 1 && !this.hasOutput && isHopeless && this.polledAt === 0)
      throw new InputError(this.command.kind === 'shell' ? 'The command' : programOf(this.command)[0], cause);

    if (isSteady) this.backOffMs = BACK_OFF_MS.first;
    this.startAt = Date.now() + this.backOffMs;
    this.status = { state: 'retrying', cause, retryAt: this.startAt };
    this.backOffMs = Math.min(BACK_OFF_MS.longest, this.backOffMs * 2);
  }
}
