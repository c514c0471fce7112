import { closeSync, existsSync, ftruncateSync, openSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { utimesSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

export const SCHEMES = ['unified', 'jdk8', 'create', 'compress', 'copytruncate', 'sparse'] as const;
export const STAMPS = ['wall', 'uptime', 'none'] as const;
export const KEPT_FILES = 4;

/**
 * A made-up JVM that writes a log, and whatever rotates it: the JVM itself, as JDK 9 and later or as JDK 8, or
 * logrotate in four settings. `files` is what each file was given, kept apart from the disk.
 */
export class LogWriter {
  readonly files: { text: string }[] = [];
  private descriptor = -1;
  private offset = 0;
  private pending = '';
  private serial = 0;
  private gcId = 0;
  private turn = 0;
  private clock = 1_800_000_000;

  constructor(
    private readonly folder: string,
    private readonly scheme: (typeof SCHEMES)[number],
    private readonly stamps: (typeof STAMPS)[number],
  ) {}

  get path(): string {
    return join(this.folder, 'gc.log');
  }

  get text(): string {
    return this.files.map((file) => file.text).join('');
  }

  private get live(): string {
    return this.scheme === 'jdk8' ? `${this.path}.${this.turn % KEPT_FILES}.current` : this.path;
  }

  /** Every life begins with the same bytes, unless they hold the date. */
  start(): void {
    this.gcId = 0;
    this.open();
    this.emit(`${this.stamp(0)}Using G1\n`);
    this.write(1);
  }

  /** Leaves the last line torn after `tornAt` characters. */
  write(lines: number, tornAt = Infinity): void {
    let text = this.pending;
    while (lines-- > 0) {
      const duration = (++this.serial / 1000).toFixed(3);
      text += `${this.stamp(this.gcId + 1)}GC(${this.gcId++}) Pause Young (Normal) (G1 Evacuation Pause) 9M->1M(96M) ${duration}ms\n`;
    }
    const cut = Math.min(text.length, text.lastIndexOf('\n', text.length - 2) + 1 + tornAt);
    this.emit(text.slice(0, cut));
    this.pending = text.slice(cut);
  }

  /** `meanwhile` runs at the moments in which logrotate is half done. Only copying can fall within a line. */
  async rotate(tornAt: number | undefined, meanwhile: () => Promise<void>): Promise<void> {
    const { scheme, path } = this;
    const copies = scheme === 'copytruncate' || scheme === 'sparse';
    this.write(2, copies ? tornAt : undefined);
    const slot = `${path}.${this.turn % KEPT_FILES}`;
    if (scheme === 'unified' || scheme === 'jdk8') {
      renameSync(this.live, slot);
      this.turn++;
      if (scheme === 'jdk8') rmSync(`${path}.${this.turn % KEPT_FILES}`, { force: true });
      await meanwhile();
      return this.open();
    }

    const suffix = scheme === 'compress' ? '.gz' : '';
    for (let number = KEPT_FILES - 1; number > 0; number--)
      if (existsSync(`${path}.${number}${suffix}`))
        renameSync(`${path}.${number}${suffix}`, `${path}.${number + 1}${suffix}`);
    if (copies) {
      const bytes = readFileSync(path);
      this.put(`${path}.1`, bytes.subarray(0, bytes.length >> 1));
      await meanwhile();
      this.put(`${path}.1`, bytes);
      await meanwhile();
      ftruncateSync(this.descriptor);
      if (scheme === 'copytruncate') this.offset = 0;
      this.files.push({ text: '' });
      return;
    }

    // The JVM writes to the renamed file until it is told to reopen its log.
    renameSync(path, `${path}.1`);
    this.put(path, Buffer.alloc(0));
    await meanwhile();
    this.write(1);
    this.touch(`${path}.1`);
    this.open();
    if (scheme !== 'compress') return;
    const packed = gzipSync(readFileSync(`${path}.1`));
    this.put(`${path}.1.gz`, packed.subarray(0, packed.length >> 1));
    await meanwhile();
    this.put(`${path}.1.gz`, packed);
    rmSync(`${path}.1`);
  }

  /** A new JVM moves the last one's log aside. JDK 8 leaves it marked as current, and is made to spare the others. */
  async restart(): Promise<void> {
    if (this.scheme === 'jdk8') {
      this.write(1);
      this.turn++;
      rmSync(`${this.path}.${this.turn % KEPT_FILES}`, { force: true });
    } else {
      await this.rotate(undefined, async () => {});
      this.files.pop();
    }
    this.start();
  }

  /** The log is removed, and then made again. */
  async delete(meanwhile: () => Promise<void>): Promise<void> {
    rmSync(this.live);
    await meanwhile();
    this.write(1);
    this.open();
    this.write(1);
  }

  /** Truncates the log with no copy, and writes until it is longer than it was. */
  truncate(): void {
    this.write(1);
    const lines = Math.ceil(this.files.at(-1)!.text.length / 60) + 1;
    this.open();
    this.write(lines);
  }

  close(): void {
    if (this.descriptor >= 0) closeSync(this.descriptor);
  }

  private open(): void {
    this.close();
    this.descriptor = openSync(this.live, 'w');
    this.offset = 0;
    this.files.push({ text: '' });
    this.touch(this.live);
  }

  private emit(text: string): void {
    this.offset += writeSync(this.descriptor, text, this.offset);
    this.files.at(-1)!.text += text;
    if (existsSync(this.live)) this.touch(this.live);
  }

  private put(path: string, bytes: Buffer): void {
    writeFileSync(path, bytes);
    this.touch(path);
  }

  /** Each step takes a second, however fast the test runs. */
  private touch(path: string): void {
    utimesSync(path, ++this.clock, this.clock);
  }

  private stamp(uptime: number): string {
    const wall = `[${new Date(1.8e12 + this.serial * 1000 + (uptime ? 0 : 999)).toISOString().replace('Z', '+0000')}]`;
    return { wall: `${wall}[${uptime}.001s][gc] `, uptime: `[${uptime}.001s][info][gc] `, none: '' }[this.stamps];
  }
}
