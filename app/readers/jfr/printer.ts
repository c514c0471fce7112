import type { Batch } from './batch';
import type { ChunkListener } from './chunk-stream';
import { numberIn } from './event-list';
import type { Layout } from './layout';
import type { Metadata } from './metadata';
import { classNameOf, siteOfStack, threadNameOf } from './names';
import { MAX_FIELDS } from './scan-plan';
import { eventNameOfId, isCoded, simpleNameOf } from './used-events';
import type { Value } from './value';

const NAMERS = new Map([
  ['Class', classNameOf],
  ['Thread', threadNameOf],
  ['StackTrace', siteOfStack],
]);

/** Gives each used event as a line: its end in UTC, its type, its duration and its main fields. */
export class JfrPrinter implements ChunkListener {
  constructor(private readonly print: (text: string) => void) {}

  batch(batch: Batch): void {
    const { ends, durations, cells, largeNumbers } = batch.events;
    const { metadata } = batch.chunk.decoder;
    const texts = batch.textsOf(null, (value, layout, field) => describe(layout, field, value, metadata));
    let [printedMs, time] = [NaN, ''];
    for (const index of batch.order) {
      const [layout, ms, duration] = [batch.layoutOf(index), Math.floor(ends[index]), durations[index]];
      if (ms !== printedMs) [printedMs, time] = [ms, new Date(ms).toISOString()];
      let line = `${time} ${layout.name}${duration > 0 ? ` ${duration.toFixed(3)} ms` : ''}`;
      layout.use.fields.forEach((path, field) => {
        const cell = cells[index * MAX_FIELDS + field];
        line += isCoded(path) ? texts[cell] : describe(layout, field, numberIn(cell, largeNumbers), metadata);
      });
      this.print(line);
    }
  }
}

/** " name=value", or '' for a field without a value. */
function describe(layout: Layout, index: number, value: Value, metadata: Metadata): string {
  const field = layout.fields[index];
  if (!field || value === null) return '';
  if (layout.name === 'ActiveSetting' && field.name === 'id') return ` event=${eventNameOfId(metadata, value)}`;
  const shown = typeof value === 'object' ? NAMERS.get(simpleNameOf(field.type))?.(value) : value;
  // Quoting keeps a name with a line break on its line.
  return ` ${layout.paths[index].split('.')[0]}=${JSON.stringify(shown ?? null)}`;
}
