import { createHash } from 'node:crypto';
import { Source } from '../../app/model/source';
import { StringPool } from '../../app/model/strings';
import { SourceReader } from '../../app/readers/source-reader';

const DUMP_TEXTS = ['lock', 'site', 'stack', 'thread', 'owner'];

/** Every cell that the readers make of some bytes, as a digest for each column. */
export function rowsOf(chunks: Uint8Array[]): Record<string, unknown> {
  const source = new Source('sample', 'sample');
  const strings = new StringPool();
  const reader = new SourceReader({ source, strings });
  reader.beginFile('sample');
  for (const chunk of chunks) reader.push(chunk);
  reader.end();

  const rows: Record<string, unknown> = {
    lines: source.lines,
    unread: source.unreadLines,
    problems: [...source.problems],
  };
  source.datasets.forEach(({ tables, format, facts, clock, from, to }, index) => {
    rows[index] = { format, facts, clock, from, to };
    for (const [name, table] of Object.entries(tables)) {
      for (const [column, cells] of Object.entries<Float64Array>(table.columns as never)) {
        if (table.length === 0) continue;
        const values = [...cells.subarray(0, table.length)];
        // A dump is shown while it arrives, so the order in which its texts get their ids follows the cuts.
        const isText = name === 'blockedThreads' && DUMP_TEXTS.includes(column);
        rows[`${index}.${name}.${column}`] = createHash('md5')
          .update((isText ? values.map((id) => strings.textOf(id)) : values).join())
          .digest('hex');
      }
    }
  });
  return rows;
}

export function cutAt(bytes: Uint8Array, offsets: number[]): Uint8Array[] {
  const edges = [0, ...offsets.toSorted((a, b) => a - b), bytes.length];
  return edges.slice(1).map((end, index) => bytes.subarray(edges[index], end));
}
