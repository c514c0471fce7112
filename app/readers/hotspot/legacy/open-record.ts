import type { StringId, StringPool } from '../../../model/strings';
import type { ReferenceType } from '../../../model/tables';
import type { Stamp } from '../../../model/time';
import type { LineNumber } from '../../reader';
import { copyStamp, msBetween } from './clock';
import { Pause, type Opening } from './pause';

export type Generation = 'young' | 'old';

/** A bracket inside a record. A `scavenge` is the young collection that can open a CMS remark. */
interface Part {
  role: Generation | 'phase' | 'scavenge';
  /** In the pause's phases, or -1. */
  phase: number;
}

const MAX_DEPTH = 16;
const SCAVENGE_DELAY_MS = 1000;

/** A record up to its duration. It tracks inner brackets, as only the outermost duration is the pause. */
export class OpenRecord {
  /** Whether the last token gave sizes, which no other thread's does. */
  afterSizes = false;
  private readonly parts: Part[] = [];
  private scavenge: Pause | null = null;
  private isAnnounced = false;

  constructor(
    readonly pause: Pause,
    private readonly strings: StringPool,
    private readonly line: LineNumber,
  ) {}

  /** Shenandoah's `, start]`: the title comes again with the duration. */
  announce(): void {
    this.isAnnounced = true;
  }

  /** Takes an opening that belongs to this record. */
  continuesWith(opening: Opening, stamp: Stamp): boolean {
    const { pause } = this;
    if (this.isAnnounced && opening.kind === pause.kind && !(msBetween(pause.stamp, stamp) < 0)) {
      this.isAnnounced = false;
      this.parts.length = 0;
      copyStamp(stamp, pause.stamp);
      pause.stampMarksEnd = true;
      return true;
    }
    const delay = msBetween(pause.stamp, stamp);
    // Before JDK 7u40 a remark without details opens like any `[GC`.
    const isBare =
      pause.kind === 'Young' && pause.cause === '' && pause.collector === '' && !(delay > SCAVENGE_DELAY_MS);
    const mayScavenge = (pause.kind === 'Remark' && pause.collector === 'CMS') || isBare;
    const isFirstPart = this.scavenge === null && pause.phases.length === 0 && Number.isNaN(pause.heap.after);
    if (!mayScavenge || !isFirstPart || delay < 0 || opening.cause !== pause.cause) return false;

    this.scavenge = new Pause();
    this.scavenge.begin({ ...opening, kind: 'Young' }, stamp, this.line.number);
    pause.kind = 'Remark';
    this.openPart('scavenge', this.strings.idOf('Scavenge Before Remark'));
    return true;
  }

  /** The young collection inside a remark that never ended: it was a pause all the same. */
  finishedScavenge(): Pause | null {
    return this.scavenge && !Number.isNaN(this.scavenge.ms) ? this.scavenge : null;
  }

  /** Without a name the bracket is only counted. */
  openPart(role: Part['role'], name: StringId | null): void {
    const { parts, pause } = this;
    if (parts.length === MAX_DEPTH) return;
    const phase = name === null ? -1 : pause.phases.length;
    if (name !== null) pause.phases.add(name, parts.length, NaN, this.line.number);
    parts.push({ role, phase });
    this.afterSizes = false;
    if (role !== 'old') return;
    pause.kind = 'Full';
    // The old generation's collection empties the young one further.
    pause.heap.youngAfter = NaN;
  }

  /** Returns whether the bracket was the record's own. */
  closeBracket(ms: number): boolean {
    const { parts, afterSizes } = this;
    this.afterSizes = false;
    if (parts.length === 0) return true;
    const { role, phase } = parts[parts.length - 1];
    // A generation ends with its sizes, so this is another thread's bracket.
    if (!afterSizes && (role === 'young' || role === 'old')) return false;
    parts.pop();
    if (phase >= 0) this.pause.phases.setDuration(phase, ms);
    if (role === 'scavenge' && this.scavenge) {
      this.scavenge.ms = ms;
      this.scavenge.cause = this.pause.cause;
      if (this.pause.kind === 'Full') this.scavenge.kind = 'Full';
      this.scavenge.lastLine = this.line.number;
      Object.assign(this.scavenge.heap, this.pause.heap);
    }
    return false;
  }

  /** `: 100K->10K(200K)`, which ends a generation's bracket. */
  sizesOfOpenGeneration(before: number, after: number): void {
    const generation = this.leavePhases();
    if (generation) this.generation(generation, before, after);
    else this.openPart('phase', null);
    this.afterSizes = true;
  }

  generation(generation: Generation, before: number, after: number): void {
    const { heap } = this.pause;
    if (generation === 'young') {
      heap.youngBefore = before;
      heap.youngAfter = after;
    } else {
      heap.oldBefore = before;
      heap.oldAfter = after;
    }
  }

  heapSizes(before: number, after: number, capacity: number): void {
    const { heap } = this.pause;
    // With its colon lost, a generation's time must still not pass for the pause's.
    if (this.leavePhases() !== null) return this.sizesOfOpenGeneration(before, after);
    if (!this.scavenge || Number.isNaN(heap.before)) heap.before = before;
    heap.after = after;
    heap.capacity = capacity;
    this.afterSizes = true;
  }

  /** `100K(200K)`: CMS's two marking pauses free nothing. Without details or causes they look alike. */
  heapOccupancy(used: number, capacity: number): void {
    const { pause } = this;
    if (pause.kind === 'Young') pause.kind = 'Initial Mark or Remark';
    pause.collector = 'CMS';
    this.parts.length = 0;
    this.heapSizes(used, used, capacity);
  }

  references(type: ReferenceType, count: number, ms: number): void {
    const isYoungPart = this.parts.some(({ role }) => role === 'young' || role === 'scavenge');
    const references = { type, count, ms, line: this.line.number, partKind: isYoungPart ? 'Young' : '' };
    (this.pause.references ??= []).push(references);
  }

  /** Sizes lie in no phase, so open ones have lost their ends. Returns the generation that is open. */
  private leavePhases(): Generation | null {
    const { parts } = this;
    while (parts.length > 0) {
      const { role } = parts[parts.length - 1];
      if (role !== 'phase') return role === 'scavenge' ? null : role;
      parts.pop();
    }
    return null;
  }
}
