import { NO_STRING, type StringId, type StringPool } from '../../../model/strings';
import { emptyStamp } from '../../../model/time';
import type { Collection, HeapChange } from '../../gc/collection';
import { GcRecorder } from '../../gc/recorder';
import type { Line, ReaderContext } from '../../reader';
import type { Match } from '../../text/sample';
import { utf8 } from '../../text/utf8-view';
import { blankHead, type EventHead } from '../../event-head';
import type { Decorators } from './decorators';

export const FORMAT_NAME = 'hotspot-unified';
export const NO_GC_ID = -1;

/** Handles one line. False leaves it unread, with nothing changed. */
export type Action = () => boolean | void;

/** `plan` runs once for each shape of message that `pattern` matches. Null passes it on to later rules. */
export interface Rule {
  pattern: RegExp;
  /** The pattern of the message alone, if it needs no `GC(n)`. */
  withoutId?: string;
  plan: (match: Match) => Action | null;
}

/** A rule for whole messages after their `GC(n)`. In `pattern`, `#` stands for a number. */
export function rule(pattern: string, plan: Rule['plan']): Rule {
  return { pattern: new RegExp(String.raw`^GC\(\d+\) (?:${withNumbers(pattern)})$`, 'd'), plan };
}

/** The same, with or without a `GC(n)`. Its pattern must be narrow enough to leave a service's own output alone. */
export function looseRule(pattern: string, plan: Rule['plan']): Rule {
  const withoutId = withNumbers(pattern);
  return { pattern: new RegExp(String.raw`^(?:GC\(\d+\) |(?!GC\())(?:${withoutId})$`, 'd'), withoutId, plan };
}

function withNumbers(pattern: string): string {
  return pattern.replaceAll('#', String.raw`\d+(?:[.,]\d+)?`);
}

export const skip: Action = () => {};

/** What the rules share: the line at hand, and the pause that is under way. */
export class LogState {
  readonly recorder: GcRecorder;
  readonly strings: StringPool;
  line: Line = { text: '', start: 0, end: 0, number: 0 };
  /** Where the line begins in `bytes` if it never became text, and else -1. */
  lineAt = -1;
  decorators: Decorators | null = null;
  gcId = NO_GC_ID;
  /** Empty until the log tells. Set it with `collectorIs`. */
  collector = '';
  /** For rules that keep state of their own about the pause under way. */
  readonly beforePause: ((collection: Collection) => void)[] = [];
  readonly onNewCollection: (() => void)[] = [];
  /** For rules that hold rows back, which must not pass for the next VM's first. */
  readonly beforeVm: (() => void)[] = [];
  private collectionId = NO_GC_ID;
  private announced = false;
  private readonly eventHead = blankHead(emptyStamp());

  constructor(context: ReaderContext) {
    this.recorder = new GcRecorder(FORMAT_NAME, context);
    this.strings = context.strings;
  }

  /** An event that ends at this line. The object is reused. */
  head(duration: number, kind: StringId): EventHead {
    const { eventHead: head, line } = this;
    if (head.line !== line.number) {
      if (this.decorators) this.decorators.readStamp(this.lineInBytes(), head.stamp);
      else Object.assign(head.stamp, emptyStamp());
    }
    head.duration = duration;
    head.kind = kind;
    head.gcId = this.gcId;
    head.line = line.number;
    return head;
  }

  /** The collection that this line is a detail of. Null for concurrent work that logs during another's pause. */
  collection(): Collection | null {
    if (this.gcId !== this.collectionId) {
      if (this.announced) return null;
      this.resetCollection();
    }
    const { collection } = this.recorder;
    if (collection.firstLine === 0) collection.firstLine = this.line.number;
    return collection;
  }

  /** A `gc+start` line: what came before is not part of this pause. */
  announcePause(): void {
    this.resetCollection();
    this.recorder.collection.firstLine = this.line.number;
    this.announced = true;
  }

  /** Whether the line is tagged as GC logging, or the log has at least named its collector. */
  get isInGcLog(): boolean {
    return this.decorators?.hasTags === true || this.collector !== '';
  }

  get inAnnouncedPause(): boolean {
    return this.announced && this.gcId === this.collectionId;
  }

  /** Readies the collection for the line that ends its pause. `readHeap` takes that line's sizes. */
  completePause(readHeap: ((heap: HeapChange) => void) | null): void {
    const { collection } = this.recorder;
    if (this.gcId !== this.collectionId && this.collectionId !== NO_GC_ID) this.resetCollection();
    readHeap?.(collection.heap);
    for (const hook of this.beforePause) hook(collection);
    this.announced = false;
    this.collectionId = NO_GC_ID;
  }

  /** A rotated or attached log has no banner, so its lines must tell. */
  collectorIs(collector: string): void {
    if (collector === this.collector) return;
    this.collector = collector;
    this.recorder.timeline.describe({ collector });
  }

  beginVm(): void {
    for (const hook of this.beforeVm) hook();
    this.resetCollection();
    this.collector = '';
    this.recorder.timeline.beginVm(this.head(0, NO_STRING).stamp);
  }

  private lineInBytes(): number {
    if (this.lineAt >= 0) return this.lineAt;
    utf8.select(this.line.text, this.line.start, this.line.end);
    return utf8.start;
  }

  private resetCollection(): void {
    this.recorder.collection.clear();
    this.collectionId = this.gcId;
    this.announced = false;
    for (const hook of this.onNewCollection) hook();
  }
}
