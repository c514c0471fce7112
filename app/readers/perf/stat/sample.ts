import type { StringPool } from '../../../model/strings';
import type { Stamp } from '../../../model/time';
import type { Timeline } from '../../timeline';
import { counterOf, type Reading } from './readings';

export const STAT_FORMAT_NAME = 'perf-stat';

/** The counts of one interval or one whole run: a row of `gauges` for each event, summed over its parts. */
export class Sample {
  private readonly rows = new Map<string, number>();
  private readonly counted = new Set<string>();
  private durationMs = NaN;

  constructor(
    private readonly timeline: Timeline,
    private readonly strings: StringPool,
    private readonly stamp: Stamp,
  ) {}

  add(reading: Reading, line: number): void {
    const row = this.rows.get(reading.event) ?? this.addRow(reading, line);
    // An event that is in two groups is printed twice, and both rows count the same thing.
    if (Number.isNaN(reading.value) || this.counted.has(counterOf(reading))) return;
    this.counted.add(counterOf(reading));
    const { value } = this.timeline.tables.gauges.columns;
    value[row] = (value[row] || 0) + reading.value;
  }

  setDuration(ms: number): void {
    this.durationMs = ms;
    for (const row of this.rows.values()) this.timeline.tables.gauges.columns.duration[row] = ms;
  }

  private addRow({ event, unit }: Reading, line: number): number {
    const { timeline, strings, stamp } = this;
    const row = timeline.add('gauges', { stamp, duration: 0, kind: strings.idOf(event), gcId: -1, line });
    const { columns } = timeline.tables.gauges;
    columns.duration[row] = this.durationMs;
    columns.unit[row] = strings.idOf(unit);
    this.rows.set(event, row);
    return row;
  }
}
