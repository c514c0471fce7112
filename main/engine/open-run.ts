import { basename } from 'node:path';
import type { RunState } from '../../app/api';
import { InputError } from '../../app/errors';
import { formatCountOf } from '../../app/format';
import { Run } from '../../app/model/run';
import { vmsOf } from '../../app/model/vms';
import { axisOf, describeRun, problemsOf, sourceStateOf } from '../../app/queries/describe';
import { offeredPanels } from '../../app/queries/panels';
import { reportOf, type RunReport } from '../../app/queries/report';
import type { Range } from '../../app/model/time';
import { closeAll, type EvidenceFile } from '../sources/evidence';
import type { RotatedSet } from '../sources/rotated-sets';
import type { Origin, Origins } from './follow-origins';
import type { Follower } from './follower';
import { newId } from './ids';
import { OpenSource } from './open-source';
import type { Work } from './work';

const LISTED_REFUSALS = 5;

/** A run with its open sources. */
export class OpenRun {
  readonly run = new Run();
  readonly sources: OpenSource[] = [];
  readonly followers: Follower[] = [];
  /** What it has followed, if it is in our library. */
  origins: Origins | null = null;
  /** The paths that it was opened from, if following them would give this run again. */
  followablePaths: string[] | null = null;
  /** Sources that are still being opened, and so are not yet part of what is saved. */
  readonly pending = new Set<OpenSource>();
  private readonly warnings: string[] = [];
  private refreshes = 0;

  constructor(
    readonly id: string,
    public name: string,
    private readonly onChange: () => void,
  ) {}

  get live(): boolean {
    return this.followers.some((follower) => follower.active);
  }

  get resumableOrigins(): Origin[] {
    const isFollowed = (origin: Origin): boolean => this.followers.some((one) => one.active && one.origin === origin);
    return this.origins?.all.filter((origin) => !isFollowed(origin)) ?? [];
  }

  get settledSources(): OpenSource[] {
    return this.sources.filter((source) => !this.pending.has(source));
  }

  /** An empty run to take this one's place. Its revisions go on from ours, so no answer passes for current. */
  successor(): OpenRun {
    const next = new OpenRun(this.id, this.name, this.onChange);
    next.run.revision = this.run.revision + this.refreshes + 1;
    return next;
  }

  addSource(name: string, files: EvidenceFile[], id = newId()): OpenSource {
    const open = new OpenSource(this.run, id, name, files, this.onChange);
    this.sources.push(open);
    this.run.sources.push(open.source);
    this.run.touch();
    return open;
  }

  /** Puts a source that was read again in the place of its earlier self. */
  replaceSource(open: OpenSource): void {
    const index = this.sources.indexOf(this.sourceById(open.source.id));
    open.source.offsetMs = this.sources[index].source.offsetMs;
    this.sources[index] = open;
    this.run.sources[index] = open.source;
    open.changed();
  }

  /** Adds a follower, in place of an ended one of the same origin. */
  replaceFollower(follower: Follower): void {
    const ended = this.followers.findIndex(({ origin }) => origin === follower.origin);
    if (ended >= 0) this.followers.splice(ended, 1);
    this.followers.push(follower);
  }

  sourceById(id: string): OpenSource {
    const open = this.sources.find(({ source }) => source.id === id);
    if (!open) throw new InputError('That log', 'is no longer open');
    return open;
  }

  /** Reads logs into the run. If none is readable, or the work is cancelled, the run is as it was. */
  async readLogs(sets: readonly RotatedSet[], work: Work): Promise<void> {
    const added = sets.map(({ name, files }) => this.addSource(name, files));
    for (const file of sets.flatMap(({ files }) => files)) work.expect(file.storedBytes);
    await this.admit(added, async () => {
      for (const source of added) await source.readFiles(work);
      await this.dropUnreadable(added);
    });
  }

  /** Runs `open` with the sources pending, and removes them if it fails. */
  async admit(added: readonly OpenSource[], open: () => Promise<void>): Promise<void> {
    for (const source of added) this.pending.add(source);
    try {
      await open();
    } catch (error) {
      await this.remove(added);
      throw error;
    } finally {
      for (const source of added) this.pending.delete(source);
    }
  }

  /** An answer has changed though the evidence has not, so the window should ask again. */
  answersChanged(): void {
    this.refreshes++;
    this.onChange();
  }

  warn(sentence: string): void {
    this.warnings.push(sentence);
    this.onChange();
  }

  async stopFollowing(): Promise<void> {
    await Promise.all(this.followers.map((follower) => follower.stop()));
  }

  state(canFollow: boolean): RunState {
    const { run } = this;
    const grewAt = Math.max(0, ...this.followers.map((follower) => follower.grewAt));
    return {
      id: this.id,
      name: this.name,
      revision: run.revision + this.refreshes,
      live: this.live,
      canFollow: canFollow && this.followablePaths !== null,
      feeds: this.followers.flatMap((follower) => (follower.active ? follower.statuses : [])),
      resumable: this.origins?.describe(this.resumableOrigins) ?? [],
      grewAt: grewAt || null,
      description: describeRun(run),
      vms: vmsOf(run),
      axis: axisOf(run),
      sources: run.sources.map((source) => sourceStateOf(run, source)),
      panels: offeredPanels(run),
      problems: this.problems(),
    };
  }

  report(range: Range | null): RunReport {
    return reportOf(this.run, this.name, range, this.problems());
  }

  async close(): Promise<void> {
    await this.stopFollowing();
    await closeAll(this.sources);
  }

  problems(): string[] {
    // A followed log is given time to fill, unless what it holds is already foreign.
    const foreign = this.settledSources.filter(({ source }) => source.unreadLines > 0 && source.problems.size === 0);
    return [
      ...this.warnings,
      ...this.followers.flatMap((follower) => follower.warnings),
      ...problemsOf(this.run),
      ...foreign.flatMap((source) => source.refusal()?.message ?? []),
    ];
  }

  private async dropUnreadable(added: readonly OpenSource[]): Promise<void> {
    const refusals = added.flatMap((source) => source.refusal() ?? []);
    const messages = refusals.slice(0, LISTED_REFUSALS).map(({ message }) => message);
    if (refusals.length > LISTED_REFUSALS)
      messages.push(`${formatCountOf(refusals.length - LISTED_REFUSALS, 'more file')} gave nothing either.`);
    if (refusals.length === added.length) throw Object.assign(refusals[0], { message: messages.join('\n') });
    this.warnings.push(...messages);
    await this.remove(added.filter((source) => source.refusal()));
  }

  private async remove(sources: readonly OpenSource[]): Promise<void> {
    for (const open of sources) {
      const index = this.sources.indexOf(open);
      if (index < 0) continue;
      this.sources.splice(index, 1);
      this.run.sources.splice(index, 1);
      open.changed();
    }
    await closeAll(sources);
  }
}

/** "gc.log", or "gc.log + lcnt.log", or "gc.log + 4 more". */
export function runNameOf(paths: readonly string[]): string {
  const names = [...new Set(paths.map((path) => (path === '-' ? 'standard input' : basename(path) || path)))];
  return names.length <= 2 ? names.join(' + ') : `${names[0]} + ${names.length - 1} more`;
}
