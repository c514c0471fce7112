import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const IMAGE = '<img src=x onerror=alert(1)>';
export const FORMULA = '=cmd()';
export const SERVICE_OUTPUT = 'password=hunter2';

/** Real samples of a node, in which the contended table has this name, and the service has printed a line. */
export function samplesNaming(table: string, folder: string, file = 'node.jsonl'): string {
  const samples = readFileSync(join(import.meta.dirname, '../fixtures/beam-samples/lcnt-contended.jsonl'), 'utf8');
  const path = join(folder, file);
  writeFileSync(path, `${samples.replaceAll('"sessions"', JSON.stringify(table))}${SERVICE_OUTPUT}\n`);
  return path;
}
