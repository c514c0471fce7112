import { appendFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';

const STARTED_AT = Date.parse('2027-01-04T00:00:00Z');
const ROTATE_AT_BYTES = 20 << 20;
const KEPT_FILES = 5;
/** With a pause each second, as often as a lock sample is printed. */
const PAUSES_PER_LOCK_SAMPLE = 5;
const TABLES = ['carts', 'sessions', 'prices'];

/**
 * A made-up service, in the line formats of JDK 21 and of lcnt: a G1 pause each second with its phases and the times of
 * four workers, and lock counters beside it. It rotates its GC log as the JVM does by default.
 */
export class BusyService {
  pauses = 0;
  bytes = 0;
  readonly logs: [string, string];
  private bytesInFile = 0;
  private rotations = 0;

  constructor(folder: string) {
    this.logs = [join(folder, 'gc.log'), join(folder, 'lcnt.log')];
  }

  write(pauses: number): void {
    const [gcLog, lockLog] = this.logs;
    let [gc, locks] = ['', ''];
    for (const end = this.pauses + pauses; this.pauses < end; this.pauses++) {
      gc += pauseText(this.pauses);
      if (this.pauses % PAUSES_PER_LOCK_SAMPLE === 0) locks += lockText(this.pauses);
    }
    if (this.bytesInFile > ROTATE_AT_BYTES) {
      renameSync(gcLog, `${gcLog}.${this.rotations++ % KEPT_FILES}`);
      this.bytesInFile = 0;
    }
    appendFileSync(gcLog, gc);
    appendFileSync(lockLog, locks);
    this.bytesInFile += gc.length;
    this.bytes += gc.length + locks.length;
  }
}

/** From 0 to 1, the same for the same numbers. */
function noise(id: number, salt: number): number {
  return (Math.imul(Math.imul(id + 1, 0x9e3779b1) ^ (id >>> 3) ^ (salt * 0x5bd1e995), 0x85ebca6b) >>> 8) / 2 ** 24;
}

function pauseText(id: number): string {
  const stamp = `[${new Date(STARTED_AT + (id + 1) * 1000).toISOString().replace('Z', '+0000')}][${id + 1}.000s]`;
  const line = (tags: string, message: string) => `${stamp}${tags} GC(${id}) ${message}\n`;
  const workers = (name: string, times: number[]) => {
    const [min, max, sum] = [Math.min(...times), Math.max(...times), times.reduce((a, b) => a + b)];
    const [least, mean, most, spread, all] = [min, sum / 4, max, max - min, sum].map((ms) => ms.toFixed(1));
    const summary = `Min: ${least}, Avg: ${mean}, Max: ${most}, Diff: ${spread}, Sum: ${all}, Workers: 4`;
    return (
      line('[debug][gc,phases]', `    ${name} (ms):  ${summary}`) +
      line('[trace][gc,phases,task]', `      ${times.map((ms) => ms.toFixed(1)).join('  ')}`)
    );
  };
  const copying = [1, 2, 3, 4].map((worker) => 4 + 4 * noise(id, worker));
  const longest = Math.max(...copying);
  const name = 'Pause Young (Normal) (G1 Evacuation Pause)';
  const after = 400 + Math.round(50 * noise(id, 5));
  return [
    line('[info][gc,start]', name),
    line('[info][gc,phases]', '  Pre Evacuate Collection Set: 0.10ms'),
    line('[info][gc,phases]', `  Evacuate Collection Set: ${longest.toFixed(2)}ms`),
    workers('Object Copy', copying),
    workers(
      'Termination',
      copying.map((ms) => longest - ms),
    ),
    line('[info][gc,phases]', '  Post Evacuate Collection Set: 0.40ms'),
    line('[info][gc]', `${name} ${after + 600}M->${after}M(2048M) ${(longest + 0.6).toFixed(3)}ms`),
    line('[info][gc,cpu]', 'User=0.03s Sys=0.00s Real=0.01s'),
  ].join('');
}

function lockText(id: number): string {
  const row = (...cells: (string | number)[]) =>
    `${cells.map((cell, column) => String(cell).padStart([7, 9, 8, 13, 16, 11, 14][column])).join('')}\n`;
  const locks = TABLES.map((table, index) => {
    const collisions = Math.round(900 * noise(id, 6 + index));
    return row(
      'db_tab',
      table,
      9000,
      collisions,
      (collisions / 90).toFixed(4),
      collisions * 50,
      (collisions / 1000).toFixed(4),
    );
  });
  return [
    `${new Date(STARTED_AT + (id + 1) * 1000).toISOString()}\n`,
    row('lock', 'id', '#tries', '#collisions', 'collisions [%]', 'time [us]', 'duration [%]'),
    row('-----', '---', '-------', '------------', '---------------', '----------', '-------------'),
    ...locks,
  ].join('');
}
