// Compiling is half of the time that a short command takes, so the build leaves V8's compiled code beside
// each chunk. Node's own compile cache needs version 22, and writes to the user's disk.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';

interface Chunk {
  exports: unknown;
  script: Script;
}

type ModuleBody = (module: Chunk, exports: unknown, require: (id: string) => unknown, ...paths: string[]) => void;

const folder = import.meta.dirname;
const requireOthers = createRequire(import.meta.filename);
const chunks = new Map<string, Chunk>();

/** Compiled code suits only the Node that made it. Any other compiles for itself. */
const cacheOf = (path: string): string => `${path}.${process.version}-${process.arch}.cache`;

/** As `require`, for the chunks that lie beside this one. */
export function requireCompiled(id: string): unknown {
  if (!id.startsWith('./')) return requireOthers(id);
  const filename = join(folder, id);
  let chunk = chunks.get(filename);
  if (!chunk) {
    const source = `(function(module,exports,require,__filename,__dirname){${readFileSync(filename, 'utf8')}\n})`;
    const cachedData = existsSync(cacheOf(filename)) ? readFileSync(cacheOf(filename)) : undefined;
    chunk = { exports: {}, script: new Script(source, { filename, cachedData }) };
    chunks.set(filename, chunk);
    (chunk.script.runInThisContext() as ModuleBody)(chunk, chunk.exports, requireCompiled, filename, folder);
  }
  return chunk.exports;
}

/** Keeps all that has been compiled so far. */
export function writeCodeCaches(): void {
  for (const [filename, { script }] of chunks) writeFileSync(cacheOf(filename), script.createCachedData());
}
