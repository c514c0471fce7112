import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { LogSink } from '../../main/sources/feed';
import { Tail } from '../../main/sources/tail';
import { KEPT_FILES, LogWriter, SCHEMES, STAMPS } from '../support/log-writer';
import { scratchFolder } from '../support/scratch';

const LOSS = '<loss>';

/** Follows a log as the engine does, into memory. */
class Reader implements LogSink {
  /** With each file on a new line, and a line for each loss. */
  text = '';
  private readonly files: Buffer[][] = [];
  private tail: Tail;

  constructor(private readonly path: string) {
    this.tail = new Tail(path);
  }

  async beginFile() {
    if (!/(?:^|\n)$/.test(this.text.slice(-1))) this.text += '\n';
    this.files.push([]);
  }

  async joinFile() {
    this.files.push([]);
  }

  async markLoss() {
    await this.beginFile();
    this.text += `${LOSS}\n`;
  }

  async push(chunk: Uint8Array) {
    this.files.at(-1)!.push(Buffer.from(chunk));
    this.text += Buffer.from(chunk).toString();
  }

  poll = () => this.tail.poll(this, new AbortController().signal);

  /** Stallsight ends, and later resumes from nothing but its recording. */
  async restart() {
    await this.tail.close();
    this.tail = new Tail(this.path);
    const { memory } = this.tail.resumption!;
    for (const chunks of this.files) {
      memory.beginFile();
      for (const chunk of chunks) memory.push(chunk);
    }
  }

  async end() {
    await this.tail.finish();
    await this.poll();
    await this.tail.close();
    expect([...this.tail.warnings, ...this.tail.takeStrays()]).toEqual([]);
  }
}

interface Step {
  do: string;
  lines?: number;
  tornAt?: number;
  watched?: boolean;
  rotations?: number;
}

const tornAt = fc.option(fc.nat(70), { nil: undefined, freq: 2 });
const only = <Name extends string>(name: Name) => fc.constant({ do: name });
const steps = [
  { weight: 4, arbitrary: fc.record({ do: fc.constant('write'), lines: fc.integer({ min: 1, max: 70 }), tornAt }) },
  { weight: 5, arbitrary: fc.record({ do: fc.constant('rotate'), tornAt, watched: fc.boolean() }) },
  { weight: 2, arbitrary: only('poll') },
  { weight: 1, arbitrary: only('restart the JVM') },
  { weight: 1, arbitrary: only('restart Stallsight') },
];
const sequence = (step: fc.Arbitrary<Step>) =>
  fc.tuple(fc.constantFrom(...SCHEMES), fc.constantFrom(...STAMPS), fc.array(step, { maxLength: 12, size: 'max' }));

/** Plays seeded sequences, each on a log of its own. Several at once hide the wait for each system call. */
async function play(
  count: number,
  step: fc.Arbitrary<Step>,
  act: (steps: Step[], writer: LogWriter, reader: Reader, folder: string) => Promise<void>,
) {
  const sequences = fc.sample(sequence(step), { seed: 2027, numRuns: count });
  const player = async () => {
    for (let next; (next = sequences.pop());) {
      const folder = scratchFolder();
      const writer = new LogWriter(folder, next[0], next[1]);
      try {
        await act(next[2], writer, new Reader(writer.path), folder);
      } catch (cause) {
        sequences.length = 0;
        throw new Error(JSON.stringify(next), { cause });
      } finally {
        writer.close();
        rmSync(folder, { recursive: true });
      }
    }
  };
  await Promise.all(Array.from({ length: 16 }, player));
}

test('1,000 sequences of writes, rotations and restarts lose and repeat nothing', { timeout: 300_000 }, async () => {
  await play(1000, fc.oneof(...steps, only('delete')), async (steps, writer, reader) => {
    let unseenFiles = 0;
    const poll = async () => {
      await reader.poll();
      unseenFiles = 0;
      expect(reader.text).toBe(writer.text.slice(0, reader.text.length));
      expect(writer.text.slice(reader.text.length), 'at most part of a line is held back').not.toContain('\n');
    };
    await poll();
    writer.start();
    for (const step of steps) {
      // Any longer, and the oldest unread file would be overwritten.
      if (unseenFiles === KEPT_FILES - 2) await poll();
      if (step.do === 'write') writer.write(step.lines!, step.tornAt);
      else if (step.do === 'poll') await poll();
      else if (step.do === 'restart Stallsight') await reader.restart();
      else if (step.do === 'delete') {
        writer.write(1);
        await poll();
        await writer.delete(poll);
        await poll();
      } else {
        if (step.do === 'rotate') await writer.rotate(step.tornAt, step.watched ? poll : async () => {});
        else await writer.restart();
        unseenFiles++;
      }
    }
    writer.write(1);
    await reader.end();
    expect(reader.text).toBe(writer.text);
  });
});

/** The whole pause lines of a text, by their serial numbers. */
function serialsIn(text: string): number[] {
  return [...text.matchAll(/^(?:\[.*\] )?GC\(\d+\) Pause .* (\d+\.\d{3})ms$/gm)].map(([, ms]) =>
    Math.round(+ms * 1000),
  );
}

test('where bytes are gone, all that is left is read once and each hole is marked', { timeout: 120_000 }, async () => {
  const away = fc.record({ do: fc.constant('away'), rotations: fc.integer({ min: KEPT_FILES, max: 7 }) });
  const step = fc.oneof(...steps.filter((_, index) => index !== 3), away, only('truncate'));
  await play(100, step, async (steps, writer, reader, folder) => {
    const poll = async () => {
      await reader.poll();
      const read = new Set(serialsIn(reader.text));
      for (const name of readdirSync(folder)) {
        const bytes = readFileSync(join(folder, name));
        const text = (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().replace(/^\0*.*\n|.*$/g, '');
        expect(serialsIn(text).filter((serial) => !read.has(serial))).toEqual([]);
      }
    };
    writer.start();
    await poll();
    for (const step of steps.slice(0, 8)) {
      if (step.do === 'write') writer.write(step.lines!, step.tornAt);
      else if (step.do === 'poll') await poll();
      else if (step.do === 'restart Stallsight') await reader.restart();
      else if (step.do === 'truncate') {
        writer.write(1);
        await poll();
        writer.truncate();
      } else for (let turn = 0; turn < (step.rotations ?? 1); turn++) await writer.rotate(undefined, async () => {});
    }
    writer.write(1);
    await poll();
    await reader.end();

    const stretches = reader.text.split(LOSS).map(serialsIn);
    for (const serials of stretches) expect(serials).toEqual(serials.map((_, index) => serials[0] + index));
    expect(stretches.flat()).toEqual([...new Set(stretches.flat())].sort((a, b) => a - b));
  });
});
