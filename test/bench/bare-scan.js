// The floor for a reader on Node: it splits lines and parses only those of pauses. It is the limit, not a reader.
// Plain JavaScript, so that it is timed without a compiler's start-up. Usage: node bare-scan.js LOG
import { openSync, readSync } from 'node:fs';

const NEWLINE = 10;
const SPACE = 32;
const DOT = 46;
const ZERO = 48;
const NINE = 57;
const OPEN = 91;
const CLOSE = 93;
const PAREN = 41;
const LOWER_A = 97;
const LOWER_C = 99;
const LOWER_G = 103;
const LOWER_M = 109;
const LOWER_O = 111;
const LOWER_S = 115;
const UPPER_G = 71;
const UPPER_P = 80;

const bytes = Buffer.allocUnsafe(1 << 20);
const found = { lines: 0, pauses: 0, totalMs: 0, checksum: 0 };

function numberAt(at, end) {
  let value = 0;
  let scale = 0;
  for (; at < end; at++) {
    if (bytes[at] === DOT) scale = 1;
    else if (bytes[at] >= ZERO && bytes[at] <= NINE) {
      value = value * 10 + bytes[at] - ZERO;
      scale *= 10;
    } else break;
  }
  return scale ? value / scale : value;
}

function wordBefore(at) {
  while (bytes[at - 1] !== SPACE) at--;
  return at;
}

function scanUnified(start, end) {
  let at = start;
  let tags = start;
  while (bytes[at] === OPEN) {
    tags = at;
    for (at += 4; at < end && bytes[at - 1] !== CLOSE;) at++;
  }
  const isGcTag =
    bytes[tags + 1] === LOWER_G &&
    bytes[tags + 2] === LOWER_C &&
    (bytes[tags + 3] === SPACE || bytes[tags + 3] === CLOSE);
  if (!isGcTag || bytes[end - 1] !== LOWER_S || bytes[end - 2] !== LOWER_M) return;
  const gcId = numberAt(at + 4, end);
  while (at < end && bytes[at] !== PAREN) at++;
  if (bytes[at + 2] !== UPPER_P || bytes[at + 3] !== LOWER_A) return;
  const duration = wordBefore(end);
  found.pauses++;
  found.totalMs += numberAt(duration, end);
  found.checksum += gcId + numberAt(wordBefore(duration - 1), end);
}

function scanLegacy(start, end) {
  if (bytes[start] < ZERO || bytes[start] > NINE || bytes[end - 1] !== CLOSE || bytes[end - 2] !== LOWER_S) return;
  let at = start;
  while (at < end && bytes[at] !== OPEN) at++;
  if (bytes[at + 1] === UPPER_G && bytes[at + 4] === LOWER_C && bytes[at + 5] === LOWER_O) return;
  found.pauses++;
  found.totalMs += numberAt(wordBefore(end - 6), end) * 1000;
}

const file = openSync(process.argv[2], 'r');
let scan;
for (let kept = 0, read; (read = readSync(file, bytes, kept, bytes.length - kept, null)) > 0;) {
  const filled = kept + read;
  scan ??= bytes[0] === OPEN ? scanUnified : scanLegacy;
  let start = 0;
  for (let end; (end = bytes.indexOf(NEWLINE, start)) >= 0 && end < filled; start = end + 1) {
    found.lines++;
    scan(start, end);
  }
  kept = bytes.copy(bytes, 0, start, filled);
}
console.log(JSON.stringify(found));
