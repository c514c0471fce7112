import { hasOnlyConcurrentWorkers, majorVersion, type VmFacts } from '../../model/dataset';
import type { ChunkHeader } from './chunk-header';
import type { Event } from './event';
import type { Metadata } from './metadata';
import { eventNameOfId, LOCK_EVENTS } from './used-events';

const COLLECTORS: readonly (readonly [RegExp, string])[] = [
  [/G1/, 'G1'],
  [/Shenandoah/, 'Shenandoah'],
  [/\bZ/, 'ZGC'],
  [/ConcurrentMarkSweep/, 'CMS'],
  [/Parallel/, 'Parallel'],
  [/Serial/, 'Serial'],
];

const MS_PER_UNIT = new Map(Object.entries({ ns: 1e-6, us: 1e-3, ms: 1, s: 1e3, m: 6e4, h: 36e5, d: 864e5 }));
/** A JVM writes all its settings at once. Between those of one burst, the state is a mix that never held. */
const SETTINGS_BURST_MS = 100;
const MAX_START_UP_MS = 60_000;

/** What a recording says about its JVM and about its own settings. */
export class Vm {
  readonly facts: VmFacts = { runtime: 'HotSpot' };
  /** Epoch milliseconds, or NaN. */
  startMs = NaN;
  /** By "event setting". */
  private readonly settings = new Map<string, string>();
  private lastSettingAt = -Infinity;

  /** Where the recording does not say, the likeliest JDK for its format. */
  majorVersionIn({ isOldFormat }: ChunkHeader): number {
    return majorVersion(this.facts.version) || (isOldFormat ? 11 : 17);
  }

  add(event: Event, metadata: Metadata): void {
    const { name, end } = event;
    const { facts } = this;
    if (name === 'JVMInformation') {
      this.startMs = event.number('jvmStartTime');
      if (event.text('jvmVersion')) facts.version = event.text('jvmVersion').slice(1, -1);
      facts.flags = event.text('jvmArguments').split(' ').filter(Boolean);
    } else if (name === 'GCConfiguration') {
      const names = `${event.text('youngCollector')} ${event.text('oldCollector')}`;
      const collector = COLLECTORS.find(([pattern]) => pattern.test(names));
      if (collector) facts.collector = collector[1];
      const workers = event.number(hasOnlyConcurrentWorkers(facts) ? 'concurrentGCThreads' : 'parallelGCThreads');
      if (workers > 0) facts.gcWorkers = workers;
    } else if (name === 'GCHeapConfiguration') {
      if (event.number('maxSize') > 0) facts.maxHeapBytes = event.number('maxSize');
    } else if (name === 'ActiveSetting') {
      if (end - this.lastSettingAt > SETTINGS_BURST_MS) this.applySettings();
      this.lastSettingAt = end;
      this.settings.set(`${eventNameOfId(metadata, event.number('id'))} ${event.text('name')}`, event.text('value'));
    }
  }

  /** Takes the settings seen so far as having been in force. */
  applySettings(): void {
    const { facts } = this;
    for (const event of LOCK_EVENTS) {
      const threshold = this.thresholdOf(event);
      if (!(threshold >= 0)) continue;
      const known = (facts.lockThresholdsMs ??= { JavaMonitorEnter: [], ThreadPark: [] })[event];
      if (!known.includes(threshold)) known.push(threshold);
    }
    const [monitors, parks] = LOCK_EVENTS.map((event) => this.thresholdOf(event) >= 0);
    if (monitors !== parks) facts.unseenWaits = monitors ? 'ThreadPark' : 'JavaMonitorEnter';
    if (this.thresholdOf('GCPhasePause') === 0) facts.logsPauses = true;
  }

  /**
   * Where uptime 0 lies on the wall clock. HotSpot counts ticks from the zero of its logs' uptimes,
   * while the start that it records is the end of its start-up. That one only vouches for the ticks.
   */
  uptimeZeroIn({ startMs, startTicks, ticksPerMs }: ChunkHeader): number {
    const uptime = startTicks / ticksPerMs;
    if (Math.abs(startMs - uptime - this.startMs) < MAX_START_UP_MS + uptime / 1000) return startMs - uptime;
    return this.startMs > 0 && this.startMs <= startMs ? this.startMs : NaN;
  }

  /** NaN for an event that is off. */
  private thresholdOf(event: string): number {
    if (this.settings.get(`${event} enabled`) !== 'true') return NaN;
    const [, amount, unit] = /^(\d+) *([a-z]*)$/.exec(this.settings.get(`${event} threshold`)?.trim() ?? '0') ?? [];
    return Number(amount) * (MS_PER_UNIT.get(unit || 'ns') ?? NaN);
  }
}
