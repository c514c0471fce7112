import { crc32 } from 'node:zlib';
import { DATE, DURATION } from '../tailing/imprint';

/** Four bytes a line. A replay that begins further back is recorded again, and the readers count it once. */
const REMEMBERED_LINES = 1 << 23;
/** A greeting can come before a replay, but not a long one. */
const MAX_STRAY_LINES = 20;
/** No banner is this long. */
const CONVINCING_LINES = 2000;
const UPTIME = /^\[?\d+[.,]\d{3}/;
const FIGURE = /\d[.,]\d{3}/;

/**
 * Drops the lines that a restarted command prints again: a run of lines that were recorded in the same order.
 * A VM that starts again repeats its banner too, so a run must also lead up to the last line recorded, or hold what no
 * second VM would print alike.
 */
export class ReplayFilter {
  /** Whether this output has repeated the last line recorded, so that nothing between the two is missing. */
  hasJoined = false;
  /** Whether it has repeated any. */
  hasReplayed = false;
  private hashes = new Uint32Array(1024);
  private length = 0;
  /** Lines up to here came before this output. Zero once no replay is expected. */
  private earlier = 0;
  private lengthAtRestart = 0;
  /** Whether the replay has come to its end, in this file of the output. */
  private isPastReplay = false;
  private strayLines = 0;
  private repetition = new Repetition([]);

  remember(line: Buffer): void {
    if (this.length === REMEMBERED_LINES) {
      this.hashes.copyWithin(0, (this.length /= 2));
      this.earlier = this.lengthAtRestart = 0;
    } else if (this.length === this.hashes.length) {
      const grown = new Uint32Array(this.length * 2);
      grown.set(this.hashes);
      this.hashes = grown;
    }
    this.hashes[this.length++] = crc32(line);
  }

  /** Another output begins. What the last one ended among was a replay that was cut short. */
  restart(): void {
    this.lengthAtRestart = this.length;
    this.hasJoined = this.hasReplayed = false;
    this.repetition = new Repetition([]);
    this.beginFile();
  }

  /** Where two VMs write at once, each one's file is a replay and then new lines. */
  beginFile(): void {
    this.earlier = this.lengthAtRestart;
    this.isPastReplay = false;
    this.strayLines = 0;
  }

  /** Adds to `fresh` the lines that are now known to be new. */
  add(line: Buffer, fresh: Buffer[]): void {
    if (this.earlier > 0) {
      const hash = crc32(line);
      if (this.extendRepetition(line, hash)) return;
      for (const held of this.repetition.held) this.pass(held, fresh);
      const mayReplay = !this.isPastReplay && this.strayLines++ < MAX_STRAY_LINES;
      this.repetition = new Repetition(mayReplay ? this.placesOf(hash) : []);
      if (this.extendRepetition(line, hash)) return;
      // New evidence at the start of the output means that it replays nothing.
      if (!mayReplay || (!this.hasReplayed && isTelling(line.toString('latin1')))) this.earlier = 0;
    }
    this.pass(line, fresh);
  }

  private pass(line: Buffer, fresh: Buffer[]): void {
    fresh.push(line);
    this.remember(line);
  }

  private extendRepetition(line: Buffer, hash: number): boolean {
    const { repetition, hashes, earlier } = this;
    repetition.places = repetition.places
      .filter((place) => place < earlier && hashes[place] === hash)
      .map((place) => place + 1);
    if (repetition.places.length === 0) return false;
    repetition.hold(line, this.hasReplayed);
    // Amid other output, a line or two can meet the last ones by chance.
    const joins =
      repetition.places.at(-1) === earlier && (this.strayLines <= 1 || repetition.isReplay || repetition.hasFigure);
    if (joins || repetition.isReplay) {
      repetition.held.length = 0;
      this.hasReplayed = true;
      this.hasJoined ||= joins;
      this.isPastReplay ||= joins;
      // The recording can hold a complaint for each earlier cut, and the replay goes on after each.
      if (repetition.isReplay) this.strayLines = 1;
    }
    return true;
  }

  private placesOf(hash: number): number[] {
    const earlier = this.hashes.subarray(0, this.earlier);
    const places: number[] = [];
    for (let at = earlier.indexOf(hash); at >= 0; at = earlier.indexOf(hash, at + 1)) places.push(at);
    return places;
  }
}

/** Consecutive lines that were recorded in this order before. */
class Repetition {
  readonly held: Buffer[] = [];
  isReplay = false;
  hasFigure = false;
  private durations = 0;

  /** `places` are where in the recorded lines its next line would be. */
  constructor(public places: number[]) {}

  hold(line: Buffer, followsReplay: boolean): void {
    if (this.isReplay) return;
    const text = line.toString('latin1');
    this.held.push(line);
    this.hasFigure ||= FIGURE.test(text);
    if (DURATION.test(text)) this.durations++;
    const needed = followsReplay && UPTIME.test(text) ? 1 : 2;
    this.isReplay = DATE.test(text) || this.durations >= needed || this.held.length >= CONVINCING_LINES;
  }
}

function isTelling(text: string): boolean {
  return DATE.test(text) || FIGURE.test(text);
}
