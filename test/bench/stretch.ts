import { closeSync, existsSync, openSync, readFileSync, renameSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

const DATE = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{3})?/;
/** In the samples of an attached node. */
const EPOCH = /(?<="at":)\d{13}/;
/** In HotSpot's logs of either era, and in perf's intervals. */
const UPTIME = /(?<=\[)\d+\.\d{3}(?=s\])|(?<=[+-]\d{4}: )\d+\.\d{3}(?=: )|(?<=^ +)\d+\.\d{3}(?=\d{6} )/;
const GC_ID = /(?<=GC\()\d+(?=\))/;

/** A real output, and how to repeat it. */
export interface Seed {
  lines: string[];
  /** The lines at which a record begins. Those from the first to the last are repeated. */
  cuts: number[];
  /** What numbers the records, if not GC ids. */
  ids?: RegExp;
}

type Wrap = (line: string) => string;
type Moving = { kind: 'date' | 'epoch' | 'uptime' | 'id'; value: number; text: string };

/** A G1 log from seeds/, stretched. */
export function stretchedLog(folder: string, name: string, seed: string, bytes: number, wrap?: Wrap): string {
  const text = gunzipSync(readFileSync(join(import.meta.dirname, 'seeds', `${seed}.log.gz`))).toString();
  const lines = text.split('\n').filter(Boolean);
  return stretched(join(folder, name), { lines, cuts: g1Cuts(lines) }, bytes, wrap);
}

/**
 * Writes about `bytes` by repeating the records of a seed, with their stamps and ids moved on each time.
 * `wrap` changes each line. Returns the path; an existing file is reused.
 */
export function stretched(path: string, seed: Seed, bytes: number, wrap: Wrap = (line) => line): string {
  if (existsSync(path)) return path;
  const { lines, cuts, ids = GC_ID } = seed;
  const [first, isCut] = [cuts[0], new Set(cuts)];
  const moving = new RegExp([DATE, EPOCH, UPTIME, ids].map(({ source }) => `(${source})`).join('|'), 'g');
  const body = lines.slice(first, cuts.at(-1)).map((line) => piecesOf(line, moving));
  const [lapMs, lapIds] = lapOf(body.flat().filter((piece) => typeof piece !== 'string'));

  const file = openSync(`${path}.part`, 'w');
  let text = lines
    .slice(0, first)
    .map((line) => `${wrap(line)}\n`)
    .join('');
  let written = 0;
  for (let at = 0; written + text.length < bytes || !isCut.has((at % body.length) + first); at++) {
    const lap = Math.floor(at / body.length);
    text += `${wrap(body[at % body.length].map((piece) => print(piece, lap * lapMs, lap * lapIds)).join(''))}\n`;
    if (text.length > 1 << 20) [written, text] = [written + writeSync(file, text), ''];
  }
  writeSync(file, text);
  closeSync(file);
  renameSync(`${path}.part`, path);
  return path;
}

/** The first event, and the lines at which a plain young pause begins outside any concurrent cycle. */
export function g1Cuts(lines: string[]): number[] {
  const hasStartLines = lines.some((line) => line.includes('gc,start'));
  const cuts = [lines.findIndex((line) => /GC\(0\)|^\d{4}-/.test(line))];
  let inCycle = false;
  lines.forEach((line, index) => {
    if (/Concurrent (?:Mark|Undo) Cycle$|initial-mark/.test(line)) inCycle = true;
    else if (/Concurrent (?:Mark|Undo) Cycle [\d.]+ms|GC cleanup|concurrent-mark-abort/.test(line)) inCycle = false;
    const isUnifiedStart = line.includes('Pause Young (Normal') && (line.includes('gc,start') || !hasStartLines);
    if (!inCycle && (isUnifiedStart || line.includes('[GC pause (G1 Evacuation Pause) (young), '))) cuts.push(index);
  });
  return cuts;
}

/** How far the clock and the ids move with each repetition. */
function lapOf(pieces: Moving[]): [ms: number, ids: number] {
  const valuesOf = (...kinds: string[]) => pieces.filter(({ kind }) => kinds.includes(kind)).map(({ value }) => value);
  const highest = (values: number[]) => values.reduce((max, value) => Math.max(max, value), 0);
  const [uptimes, dates] = [valuesOf('uptime'), valuesOf('date', 'epoch')];
  const ms = uptimes.length > 0 ? highest(uptimes) + 100 : highest(dates) - (dates.at(0) ?? 0) + 1000;
  return [ms, highest(valuesOf('id')) + 1];
}

function piecesOf(line: string, moving: RegExp): (string | Moving)[] {
  const pieces: (string | Moving)[] = [];
  let at = 0;
  for (const { 0: text, 1: date, 2: epoch, 3: uptime, index } of line.matchAll(moving)) {
    pieces.push(line.slice(at, index));
    if (date) pieces.push({ kind: 'date', value: Date.parse(`${date}Z`), text });
    else if (uptime) pieces.push({ kind: 'uptime', value: Math.round(Number(uptime) * 1000), text });
    else pieces.push({ kind: epoch ? 'epoch' : 'id', value: Number(text), text });
    at = index + text.length;
  }
  return [...pieces, line.slice(at)];
}

function print(piece: string | Moving, laterMs: number, laterIds: number): string {
  if (typeof piece === 'string') return piece;
  const { kind, value, text } = piece;
  if (kind === 'id') return String(value + laterIds).padStart(text.length, '0');
  const ms = value + laterMs;
  if (kind === 'date') return new Date(ms).toISOString().slice(0, text.length).replace('T', text[10]);
  return kind === 'epoch' ? String(ms) : (ms / 1000).toFixed(3);
}
