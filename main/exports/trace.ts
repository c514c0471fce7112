import type { Excerpt } from '../../app/export/rows';
import { TRACE_START, traceOf } from '../../app/export/trace';
import { inBatches, writeOutput, type OutputKind } from './output-file';

const BATCH_EVENTS = 2000;

export const anyTrace: OutputKind = { what: 'a trace from Stallsight', isOurs: (head) => head.startsWith(TRACE_START) };

export async function writeTrace(path: string, excerpts: readonly Excerpt[], signal: AbortSignal): Promise<void> {
  await writeOutput(
    path,
    inBatches(traceOf(excerpts), BATCH_EVENTS, (events) => events.join('')),
    signal,
  );
}
