import { textFormats } from './formats';
import { beginsWithBanner, createdAt, savedAt } from './hotspot/legacy/rotation-notes';
import { textOf, type Line, type Position, type Verdict } from './reader';
import { Dispatcher } from './text/dispatcher';
import { LineSplitter, type Encoding } from './text/lines';

/** What orders one file of a rotated set. Its name does not, because the numbers wrap. */
export interface FileExtent {
  first: Position | null;
  /** These three are needed only without a wall clock. The texts are the file's first and last bytes. */
  last?: Position | null;
  opening?: string;
  closing?: string;
  modifiedAt: number;
  name: string;
}

const ROTATION_SUFFIX =
  /(?:\.\d+(?:\.current)?|[-.]\d{8,14}(?:[-_T]\d{4,10})?|[-.]\d{4}-\d\d-\d\d(?:[-_T][\d-]+)?)?(?:\.gz)?$/;

/** `gc.log` for `gc.log.3`, `gc.log.0.current`, `gc.log.1.gz`, `gc.log-20270102` and kubelet's `gc.log.20270102-101500`. */
export function rotationStem(name: string): string {
  return name.replace(ROTATION_SUFFIX, '');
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
  last: Position | null = null;
  private sawCollection = false;
  private readonly splitter: LineSplitter;

  constructor(encoding: Encoding | null = null) {
    const dispatcher = new Dispatcher([{ read: (line) => this.read(line) }]);
    this.splitter = new LineSplitter(
      (text, start, end) => dispatcher.dispatch({ text, start, end, number: 0 }),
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
      if (!this.isPlaced) {
        this.first = { ...position, startsVm: position.startsVm || this.first?.startsVm === true };
      } else if (this.first && position.startsVm && !this.sawCollection) this.first.startsVm = true;
      // A stretch often begins or ends with a safepoint, which has no GC id.
      const hasId = position.gcId >= 0;
      if (this.first && hasId && !this.sawCollection) this.first.gcId = position.gcId;
      this.sawCollection ||= hasId;
      this.last = hasId || position.startsVm ? position : { ...position, gcId: this.last?.gcId ?? NaN };
      return 'known';
    }
    return 'unread';
  }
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
  return [...dated, ...chainLives(undated), ...byAge.filter((file) => !placed.has(file))];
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
  if (first?.startsVm || beginsWithBanner(opening)) return false;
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
    if (file.first?.startsVm) return true;
    // The ids of concurrent cycles lag behind those of pauses, so they may not show that a file goes on.
    return mayFollow(earlier, file) && progressOf(file.first) >= progressOf(earlier.last);
  });
}

/** Uptimes repeat in each life of a VM, so each file joins the life that it continues best. */
function chainLives<File extends FileExtent>(files: readonly File[]): File[] {
  if (isChain(files)) return [...files];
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
