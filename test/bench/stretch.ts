import { closeSync, existsSync, openSync, readFileSync, renameSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

/** A date, an uptime in either era's form, or a GC id. */
const MOVING =
  /(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3})|((?<=\[)\d+\.\d{3}(?=s\])|(?<=\+0000: )\d+\.\d{3}(?=: ))|(?<=GC\()(\d+)(?=\))/g;

type Piece = string | { kind: 'date' | 'uptime' | 'id'; value: number };

/**
 * Makes a log of about `bytes` in `folder` by repeating the body of a real one from seeds/, with its
 * stamps and ids moved on each time. `wrap` changes each line. Returns the path; an existing file is reused.
 */
export function stretchedLog(
  folder: string,
  name: string,
  seed: string,
  bytes: number,
  wrap = (line: string) => line,
): string {
  const path = join(folder, name);
  if (existsSync(path)) return path;

  const lines = gunzipSync(readFileSync(join(import.meta.dirname, 'seeds', `${seed}.log.gz`)))
    .toString()
    .split('\n')
    .filter(Boolean);
  const cuts = cutsIn(lines);
  const first = lines.findIndex((line) => /GC\(0\)|^\d{4}-/.test(line));
  const body = lines.slice(first, Math.max(...cuts)).map(piecesOf);
  const highest = (kind: string) =>
    body
      .flat()
      .reduce<number>(
        (max, piece) => (typeof piece !== 'string' && piece.kind === kind ? Math.max(max, piece.value) : max),
        0,
      );
  const [lapMs, lapIds] = [highest('uptime') + 100, highest('id') + 1];

  const file = openSync(`${path}.part`, 'w');
  let text = lines
    .slice(0, first)
    .map((line) => `${wrap(line)}\n`)
    .join('');
  let written = 0;
  for (let at = 0; written + text.length < bytes || !cuts.has((at % body.length) + first); at++) {
    const lap = Math.floor(at / body.length);
    text += `${wrap(body[at % body.length].map((piece) => print(piece, lap * lapMs, lap * lapIds)).join(''))}\n`;
    if (text.length > 1 << 20) [written, text] = [written + writeSync(file, text), ''];
  }
  writeSync(file, text);
  closeSync(file);
  renameSync(`${path}.part`, path);
  return path;
}

/** The lines at which a plain young pause begins outside any concurrent cycle. */
function cutsIn(lines: string[]): Set<number> {
  const hasStartLines = lines.some((line) => line.includes('gc,start'));
  const cuts = new Set<number>();
  let inCycle = false;
  lines.forEach((line, index) => {
    if (/Concurrent (?:Mark|Undo) Cycle$|initial-mark/.test(line)) inCycle = true;
    else if (/Concurrent (?:Mark|Undo) Cycle [\d.]+ms|GC cleanup|concurrent-mark-abort/.test(line)) inCycle = false;
    const isUnifiedStart = line.includes('Pause Young (Normal') && (line.includes('gc,start') || !hasStartLines);
    if (!inCycle && (isUnifiedStart || line.includes('[GC pause (G1 Evacuation Pause) (young), '))) cuts.add(index);
  });
  return cuts;
}

function piecesOf(line: string): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  for (const { 0: whole, 1: date, 2: uptime, index } of line.matchAll(MOVING)) {
    pieces.push(line.slice(at, index));
    if (date) pieces.push({ kind: 'date', value: Date.parse(`${date}Z`) });
    else
      pieces.push(
        uptime ? { kind: 'uptime', value: Math.round(Number(uptime) * 1000) } : { kind: 'id', value: Number(whole) },
      );
    at = index + whole.length;
  }
  return [...pieces, line.slice(at)];
}

function print(piece: Piece, laterMs: number, laterIds: number): string {
  if (typeof piece === 'string') return piece;
  if (piece.kind === 'id') return String(piece.value + laterIds);
  const ms = piece.value + laterMs;
  return piece.kind === 'date' ? new Date(ms).toISOString().slice(0, 23) : (ms / 1000).toFixed(3);
}
