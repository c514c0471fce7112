import { DRIFT_MS } from '../model/time';
import { textFormats } from './formats';
import { beginsWithBanner, createdAt, savedAt } from './hotspot/legacy/rotation-notes';
import { textOf, type Line, type Position, type Verdict } from './reader';
import { Dispatcher } from './text/dispatcher';
import { LineSplitter, type Encoding } from './text/lines';

interface LastPosition extends Position {
  /** Of the stretch that it ends, or NaN. */
  highestGcId: number;
}

/** What orders one file of a rotated set. Its name alone does not, because the numbers wrap. */
export interface FileExtent {
  first: Position | null;
  /** These three are needed only without a wall clock. The texts are the file's first and last bytes. */
  last?: LastPosition | null;
  opening?: string;
  closing?: string;
  modifiedAt: number;
  storedBytes?: number | null;
  name: string;
}

/** What speaks against an order of files, by how strange it is. */
const DOUBT = {
  eachMsApart: 1e-10,
  idsLag: 0.5,
  lostFile: 1,
  otherNames: 1.25,
  lostIds: 1.5,
  lostStart: 2,
  leftEarly: 3,
};
/** Of the largest file. A full one passes the limit by a message. */
const FULL_SHARE = 0.9;

const ROTATION_SUFFIX =
  /(?:\.\d+(?:\.current)?|[-.]\d{8,14}(?:[-_T]\d{4,10})?|[-.]\d{4}-\d\d-\d\d(?:[-_T][\d-]+)?)?(?:\.gz)?$/;

/** `gc.log` for `gc.log.3`, `gc.log.0.current`, `gc.log.1.gz`, `gc.log-20270102` and kubelet's `gc.log.20270102-101500`. */
export function rotationStem(name: string): string {
  return name.replace(ROTATION_SUFFIX, '');
}

/** 3 for `gc.log.3` and `gc.log.03.gz`, and NaN for a name without a number. */
export function rotationNumber(name: string): number {
  return Number(/\.(\d{1,7})(?:\.gz)?$/.exec(name)?.[1]);
}

/** Whether a file of this name was rotated out of the log of that name. */
export function isRotatedFrom(name: string, log: string): boolean {
  return name.startsWith(log) && ROTATION_SUFFIX.exec(name.slice(log.length))?.index === 0;
}

/** JDK 8 marks the file that it is writing; later JDKs write to the name that they were given. */
function isLiveName(name: string): boolean {
  return name.endsWith('.current') || rotationStem(name) === name;
}

/** Finds the first and last positions in a stretch of a file. */
export class PositionFinder {
  first: Position | null = null;
  last: LastPosition | null = null;
  private sawCollection = false;
  /** Whether `first` is of the very first line, whose start can have been cut off. */
  private mayBeCut = false;
  private lines = 0;
  private readonly splitter: LineSplitter;

  constructor(encoding: Encoding | null = null) {
    const dispatcher = new Dispatcher([{ read: (line) => this.read(line) }]);
    this.splitter = new LineSplitter(
      (text, start, end) => dispatcher.dispatch({ text, start, end, number: ++this.lines }),
      encoding,
    );
  }

  get encoding(): Encoding | null {
    return this.splitter.encoding;
  }

  /** Whether `first` says where the stretch lies. */
  get isPlaced(): boolean {
    return hasWallClock(this) || !Number.isNaN(progressOf(this.first));
  }

  push(chunk: Uint8Array): void {
    this.splitter.push(chunk);
  }

  private read(line: Line): Verdict {
    for (const format of textFormats) {
      const position = format.positionOf(textOf(line));
      if (!position) continue;
      // The banner is not always the very first line, and may have no stamp of its own.
      if (!this.isPlaced || (this.mayBeCut && lostItsStamp(this.first, position))) {
        const gcId = this.sawCollection && this.first ? this.first.gcId : position.gcId;
        this.first = { ...position, gcId, startsVm: position.startsVm || this.first?.startsVm === true };
      } else if (this.first && position.startsVm && !this.sawCollection) this.first.startsVm = true;
      this.mayBeCut = line.number === 1;
      // A stretch often begins or ends with a safepoint, which has no GC id.
      const hasId = position.gcId >= 0;
      if (this.first && hasId && !this.sawCollection) this.first.gcId = position.gcId;
      this.sawCollection ||= hasId;
      const { gcId = NaN, highestGcId = NaN } = position.startsVm ? {} : (this.last ?? {});
      this.last = hasId
        ? { ...position, highestGcId: Math.max(position.gcId, highestGcId || 0) }
        : { ...position, gcId, highestGcId };
      return 'known';
    }
    return 'unread';
  }
}

/** Whether a line lacks a clock that the next has, or the first digits of its uptime. */
function lostItsStamp(line: Position | null, next: Position): boolean {
  if (!line || line.startsVm) return false;
  const lacks = (clock: 'wall' | 'uptime'): boolean => Number.isNaN(line[clock]) && !Number.isNaN(next[clock]);
  return lacks('wall') || lacks('uptime') || (Number.isNaN(line.gcId) && line.uptime < next.uptime / 2);
}

export function hasWallClock({ first }: Pick<FileExtent, 'first'>): boolean {
  return first !== null && !Number.isNaN(first.wall);
}

/** Oldest first. Files that tell nothing about their place come last. */
export function inRotationOrder<File extends FileExtent>(files: readonly File[]): File[] {
  const byAge = [...files].sort((a, b) => a.modifiedAt - b.modifiedAt);
  const dated = byAge
    .filter(hasWallClock)
    .sort((a, b) => (a.first?.wall ?? 0) - (b.first?.wall ?? 0) || (a.first?.gcId ?? 0) - (b.first?.gcId ?? 0));
  const undated = byAge.filter((file) => !hasWallClock(file) && !Number.isNaN(progressOf(file.first)));
  const placed = new Set([...dated, ...undated]);
  const unplaced = byAge.filter((file) => !placed.has(file));
  const isLive = ({ name }: File): number => Number(isLiveName(name));
  return [...dated, ...inUndatedOrder(undated), ...unplaced.sort((a, b) => isLive(a) - isLive(b))];
}

/** How far a VM had come: its uptime or, without one, its GC id. */
function progressOf(position?: Position | null): number {
  if (!position) return NaN;
  return Number.isNaN(position.uptime) ? position.gcId : position.uptime;
}

/** Whether a file begins with lines that another ends with, figures included. */
function overlaps({ closing = '' }: FileExtent, { opening = '' }: FileExtent): boolean {
  const firstLine = opening.slice(0, opening.indexOf('\n') + 1);
  for (let at = closing.indexOf(firstLine); firstLine && at >= 0; at = closing.indexOf(firstLine, at + 1)) {
    const shared = closing.slice(at, at + opening.length);
    if (opening.startsWith(shared) && /\d[.,]\d{3}/.test(shared)) return true;
  }
  return false;
}

/** From the end of one file to the creation of another, by JDK 8's notes; or NaN. */
function msBetween({ closing = '' }: FileExtent, { opening = '' }: FileExtent): number {
  return createdAt(opening) - savedAt(closing);
}

/** Whether a file takes up another's GC ids, or was created as that was saved. */
function takesUp(earlier: FileExtent, file: FileExtent): boolean {
  const ids = (file.first?.gcId ?? NaN) - (earlier.last?.gcId ?? NaN);
  return ids === 0 || ids === 1 || [0, 1000].includes(msBetween(earlier, file));
}

/** A restart overwrites an earlier life's first files, and by their uptimes the rest seem to continue the new one. */
function mayFollow(earlier: FileExtent, file: FileExtent): boolean {
  const { first, opening = '' } = file;
  if (startsLife(file)) return false;
  if (takesUp(earlier, file)) return true;
  if (!isLiveName(earlier.name)) return !(msBetween(earlier, file) < 0);
  // Nothing follows the file being written, unless it was renamed: then the next has no note or id to say otherwise.
  const [from, to, next] = [earlier.first, earlier.last, first].map(progressOf);
  return Number.isNaN(createdAt(opening)) && Number.isNaN(first?.gcId) && next >= to && next - to <= to - from;
}

/** How badly a file fits after another: by whether it takes that up, and then by time, where going back is the worse. */
function misfit(earlier: FileExtent, file: FileExtent): number {
  const gap = progressOf(file.first) - progressOf(earlier.last);
  return (takesUp(earlier, file) ? 0 : 1e15) + (gap < 0 ? 1e12 : 0) + Math.abs(gap);
}

/** Whether the files' dates order them so that each begins a VM or goes on from the last one. */
function isChain(byAge: readonly FileExtent[]): boolean {
  return byAge.slice(1).every((file, index) => {
    const earlier = byAge[index];
    // Copying a folder dates its files by name, which shows when the one being written is not the last.
    if (earlier.modifiedAt === file.modifiedAt || rotationStem(earlier.name) === earlier.name) return false;
    if (startsLife(file)) return true;
    // The ids of concurrent cycles lag behind those of pauses, so they may not show that a file goes on.
    return mayFollow(earlier, file) && progressOf(file.first) >= progressOf(earlier.last);
  });
}

/** The orders in which files of these names can have been written: a JVM's numbers rise and wrap, and logrotate's fall. */
function ordersByName<File extends FileExtent>(files: readonly File[]): File[][] {
  const live = files.filter(({ name }) => rotationStem(name) === name);
  const rising = files
    .filter(({ name }) => rotationNumber(name) >= 0)
    .sort((a, b) => rotationNumber(a.name) - rotationNumber(b.name));
  if (rising.length === 0 || live.length > 1 || live.length + rising.length < files.length) return [];
  const wrapped = rising.map((_, oldest) => [...rising.slice(oldest), ...rising.slice(0, oldest)]);
  const falling = rising.toReversed();
  // A set that begins at 1 is logrotate's. One that begins higher can be a JVM's latest files.
  return (rotationNumber(rising[0].name) === 1 ? [falling] : [...wrapped, falling]).map((order) => [...order, ...live]);
}

function startsLife({ first, opening = '' }: FileExtent): boolean {
  return first?.startsVm === true || beginsWithBanner(opening);
}

/** How much an order of files leaves unexplained, or Infinity if their uptimes or GC ids rule it out. */
function doubtIn(order: readonly FileExtent[]): number {
  // A JVM numbers from 0, and leaves a file for the next only when it is full.
  const isByJvm =
    order.some(({ name }) => rotationNumber(name) === 0) && !order.some(({ name }) => name.endsWith('.gz'));
  const fullBytes = isByJvm
    ? FULL_SHARE * Math.max(...order.slice(0, -1).map(({ storedBytes }) => storedBytes ?? 0))
    : 0;
  return order.reduce((doubt, file, index) => {
    if (startsLife(file)) return doubt;
    if (index === 0) return DOUBT.lostStart;
    const earlier = order[index - 1];
    return doubt + doubtAfter(earlier, file) + ((earlier.storedBytes ?? 0) < fullBytes ? DOUBT.leftEarly : 0);
  }, 0);
}

/** That a file goes on with the life of the one before it. */
function doubtAfter(earlier: FileExtent, file: FileExtent): number {
  if (overlaps(earlier, file)) return 0;
  const step = progressOf(file.first) - progressOf(earlier.last);
  if (takesUp(earlier, file) && step > -DRIFT_MS) return Math.abs(step) * DOUBT.eachMsApart;
  if (!(step >= 0) || msBetween(earlier, file) < 0) return Infinity;
  if (rotationNumber(file.name) > rotationNumber(earlier.name) + 1) return DOUBT.lostFile;
  // The ids of concurrent cycles lag behind those of pauses.
  return (file.first?.gcId ?? NaN) > (earlier.last?.highestGcId ?? NaN) + 1 ? DOUBT.lostIds : DOUBT.idsLag;
}

/** Lives with the same load have much the same uptimes and ids, which can then only choose among the orders of the names. */
function inUndatedOrder<File extends FileExtent>(byAge: readonly File[]): File[] {
  const isDatedRight = isChain(byAge);
  const unnamed = isDatedRight ? [...byAge] : chainLives(byAge);
  const orders = ordersByName(byAge);
  const doubts = orders.map(doubtIn);
  const least = Math.min(...doubts);
  // Dates that make a chain give way only to names that explain more.
  if (least >= doubtIn(unnamed) + (isDatedRight ? 0 : DOUBT.otherNames) || least === Infinity) return unnamed;
  // Only dates can tell which of two whole lives came first.
  const hasSameLives = (order: readonly File[]): boolean =>
    order.every((file, index) => startsLife(file) || order[index - 1] === byAge[byAge.indexOf(file) - 1]);
  const isConfirmed = orders.some((order, at) => doubts[at] < least + DOUBT.lostStart && hasSameLives(order));
  return isDatedRight && isConfirmed ? unnamed : orders[doubts.indexOf(least)];
}

/** Uptimes repeat in each life of a VM, so each file joins the life that it continues best. */
function chainLives<File extends FileExtent>(files: readonly File[]): File[] {
  const lives: File[][] = [];
  const byStart = (a: File, b: File): number =>
    progressOf(a.first) - progressOf(b.first) || (a.first?.gcId ?? 0) - (b.first?.gcId ?? 0);
  for (const file of [...files].sort(byStart)) {
    const overlapped = lives.find((life) => life.some((earlier) => overlaps(earlier, file)));
    const [best] = lives
      .filter((life) => mayFollow(life[life.length - 1], file))
      .sort((a, b) => misfit(a[a.length - 1], file) - misfit(b[b.length - 1], file));
    const life = overlapped ?? best;
    if (life) life.push(file);
    else lives.push([file]);
  }
  const endOf = (life: File[]): number => Math.max(...life.map((file) => file.modifiedAt));
  // Copying a folder loses its files' dates, but not which of them was being written.
  const isLatest = (life: File[]): number => Number(life.some((file) => isLiveName(file.name)));
  // A life without JDK 8's notes has only the first file, which each start overwrites.
  const notedAt = ([{ opening = '', closing = '' }]: File[]): number =>
    savedAt(closing) || createdAt(opening) || Infinity;
  return lives.sort((a, b) => notedAt(a) - notedAt(b) || isLatest(a) - isLatest(b) || endOf(a) - endOf(b)).flat();
}
