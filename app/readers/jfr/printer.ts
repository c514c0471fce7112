import type { Batch } from './batch';
import type { ChunkListener } from './chunk-stream';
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
  constructor(private readonly visit: (textOf: () => string) => void) {}

  /** A screen shows a few of a chunk's hundreds of thousands of lines, so nothing is put in words until it is asked for. */
  batch(batch: Batch): void {
    const { ends, durations, cells } = batch.events;
    const { metadata } = batch.chunk.decoder;
    const textsByCode = new Array<string | null>(batch.events.keyOfCode.length).fill(null);
    let [index, printedMs, time] = [0, NaN, ''];
    const textOf = (): string => {
      const [layout, ms, duration] = [batch.layoutOf(index), Math.floor(ends[index]), durations[index]];
      if (ms !== printedMs) [printedMs, time] = [ms, new Date(ms).toISOString()];
      let line = `${time} ${layout.name}${duration > 0 ? ` ${duration.toFixed(3)} ms` : ''}`;
      layout.use.fields.forEach((path, field) => {
        const described = (): string => describe(layout, field, batch.valueOf(index, field), metadata);
        line += isCoded(path) ? (textsByCode[cells[index * MAX_FIELDS + field]] ??= described()) : described();
      });
      return line;
    };
    for (let rank = 0; rank < batch.length; rank++) {
      index = batch.order[rank];
      this.visit(textOf);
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
