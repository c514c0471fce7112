import type { Chunk } from './chunk';
import type { ChunkListener } from './chunk-stream';
import { Cell, CELLS } from './event-list';
import type { KeyCache } from './key-cache';
import type { Layout } from './layout';
import type { Metadata } from './metadata';
import { classNameOf, siteOfStack, threadNameOf } from './names';
import { eventNameOfId, simpleNameOf } from './used-events';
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
    const { cells, layouts } = chunk.events;
    const texts: string[] = [];
    const fieldTexts = chunk.layouts.map((layout) =>
      layout.use.fields.map((_, field): KeyCache => {
        return layout.cacheOf(field, (value) => texts.push(describe(layout, field, value, chunk.decoder.metadata)) - 1);
      }),
    );
    let [printedMs, time] = [NaN, ''];
    for (const index of chunk.events.orderByEnd()) {
      const base = index * CELLS;
      const [ms, duration] = [Math.floor(cells[base + Cell.end]), cells[base + Cell.duration]];
      if (ms !== printedMs) [printedMs, time] = [ms, new Date(ms).toISOString()];
      let line = `${time} ${chunk.layoutOf(index).name}${duration > 0 ? ` ${duration.toFixed(3)} ms` : ''}`;
      fieldTexts[layouts[index]].forEach((cache, field) => {
        line += texts[cache.at(cells, base + Cell.firstField + field)];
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
