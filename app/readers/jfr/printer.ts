import { MAX_FIELDS } from './block';
import type { Chunk } from './chunk';
import type { ChunkListener } from './chunk-stream';
import type { Layout } from './layout';
import type { Metadata } from './metadata';
import { classNameOf, siteOfStack, threadNameOf } from './names';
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

  batch(chunk: Chunk): void {
    const { ends, durations, cells } = chunk.events;
    const { metadata } = chunk.decoder;
    const texts = new Array<string>(chunk.codeCount).fill('');
    chunk.visitCodes(null, (code, value, layout, field) => (texts[code] = describe(layout, field, value, metadata)));
    let [printedMs, time] = [NaN, ''];
    for (const index of chunk.events.orderByEnd()) {
      const [layout, ms, duration] = [chunk.layoutOf(index), Math.floor(ends[index]), durations[index]];
      if (ms !== printedMs) [printedMs, time] = [ms, new Date(ms).toISOString()];
      let line = `${time} ${layout.name}${duration > 0 ? ` ${duration.toFixed(3)} ms` : ''}`;
      layout.use.fields.forEach((path, field) => {
        const cell = cells[index * MAX_FIELDS + field];
        line += isCoded(path) ? texts[cell] : describe(layout, field, cell, metadata);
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
