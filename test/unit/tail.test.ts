import { appendFileSync, copyFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { DiskFile } from '../../main/sources/disk-file';
import { Tail } from '../../main/sources/tail';
import { pauseLine } from '../support/jvm-logs';
import { scratchFolder } from '../support/vms';

/** Writes a log and rotates it as its namesake does. */
abstract class Writer {
  readonly folder = scratchFolder();
  written = '';
  private pending = '';
  private lines = 0;
  protected turn = 0;
  protected abstract get live(): string;
  protected abstract turnOver(): void;

  get path(): string {
    return join(this.folder, 'gc.log');
  }

  /** Leaves the last line torn after `tornAt` characters. */
  write(lines: number, tornAt = Infinity): void {
    let text = this.pending;
    while (lines-- > 0) text += pauseLine(this.lines++);
    const cut = Math.min(text.length, text.lastIndexOf('\n', text.length - 2) + 1 + tornAt);
    appendFileSync(this.live, text.slice(0, cut));
    this.written += text.slice(0, cut);
    this.pending = text.slice(cut);
  }

  rotate(): void {
    this.write(1);
    this.turnOver();
    this.turn++;
    writeFileSync(this.live, '');
  }
}

const KEPT_FILES = 5;

class UnifiedWriter extends Writer {
  protected get live() {
    return this.path;
  }
  protected turnOver() {
    rmSync(`${this.path}.${this.turn % KEPT_FILES}`, { force: true });
    renameSync(this.path, `${this.path}.${this.turn % KEPT_FILES}`);
  }
}

class Jdk8Writer extends Writer {
  protected get live() {
    return `${this.path}.${this.turn % KEPT_FILES}.current`;
  }
  protected turnOver() {
    renameSync(this.live, `${this.path}.${this.turn % KEPT_FILES}`);
    rmSync(`${this.path}.${(this.turn + 1) % KEPT_FILES}`, { force: true });
  }
}

class CopyTruncateWriter extends Writer {
  protected get live() {
    return this.path;
  }
  protected turnOver() {
    rmSync(`${this.path}.${this.turn % KEPT_FILES}`, { force: true });
    copyFileSync(this.path, `${this.path}.${this.turn % KEPT_FILES}`);
    truncateSync(this.path);
  }
}

function follow(path: string) {
  const tail = new Tail(path);
  const follower = {
    read: '',
    tail,
    poll: () =>
      tail.poll(
        { beginFile: async () => {}, push: async (chunk) => void (follower.read += Buffer.from(chunk).toString()) },
        new AbortController().signal,
      ),
  };
  return follower;
}

const write = fc.record({ lines: fc.integer({ min: 1, max: 80 }), tornAt: fc.option(fc.nat(60), { nil: undefined }) });
const betweenPolls = fc.array(fc.oneof(write, fc.constant('rotate' as const)), { maxLength: KEPT_FILES - 2 });

test.each([
  ['renaming', UnifiedWriter],
  ['JDK 8’s .current files', Jdk8Writer],
  ['copy-truncate', CopyTruncateWriter],
] as const)('every byte comes once and in order through %s', async (_name, Kind) => {
  await fc.assert(
    fc.asyncProperty(fc.array(betweenPolls, { minLength: 1, maxLength: 10 }), async (rounds) => {
      const writer = new Kind();
      writer.write(1);
      const follower = follow(writer.path);
      for (const steps of rounds) {
        for (const step of steps) {
          if (step === 'rotate') writer.rotate();
          else writer.write(step.lines, step.tornAt);
        }
        await follower.poll();
        expect(follower.read).toBe(writer.written);
      }
      await follower.tail.close();
      rmSync(writer.folder, { recursive: true });
    }),
    { seed: 2027, numRuns: 60 },
  );
});

test('a poll reads the new bytes, and no more than a glance at the old', async () => {
  const writer = new UnifiedWriter();
  writer.write(50_000);
  const follower = follow(writer.path);
  await follower.poll();

  const reads = vi.spyOn(DiskFile.prototype, 'bytesAt');
  await follower.poll();
  reads.mockClear();
  writer.write(1);
  await follower.poll();
  expect(reads.mock.calls.reduce((bytes, [, length]) => bytes + length, 0)).toBeLessThan(400);
  expect(follower.read).toBe(writer.written);
  reads.mockRestore();
  await follower.tail.close();
});

test('a log that is deleted and comes back is followed again', async () => {
  const writer = new UnifiedWriter();
  writer.write(3);
  const follower = follow(writer.path);
  await follower.poll();
  rmSync(writer.path);
  await follower.poll();
  writer.write(2);
  await follower.poll();
  expect(follower.read.match(/GC\(/g)).toHaveLength(5);
  await follower.tail.close();
});

test('a JDK 8 that restarts is followed into its new file, and the old one is not read again', async () => {
  const writer = new Jdk8Writer();
  writer.rotate();
  writer.write(2);
  const follower = follow(writer.path);
  await follower.poll();
  for (const text of ['[0.004s][info][gc] Using G1\n', pauseLine(0)]) {
    appendFileSync(`${writer.path}.0.current`, text);
    writer.written += text;
    await follower.poll();
    expect(follower.read).toBe(writer.written);
  }
  await follower.tail.close();
});
