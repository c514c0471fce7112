import type { BinaryFormat } from '../reader';
import { MAGIC, parseChunkHeader } from './chunk-header';
import { ChunkStream } from './chunk-stream';
import { JfrPrinter } from './printer';
import { JfrReader } from './reader';
import { JfrRedactor } from './redactor';

export const jfr: BinaryFormat = {
  name: 'jfr',
  description: 'JDK Flight Recorder recordings of JDK 8 to 25',
  magic: MAGIC,
  spansFiles: true,
  createReader: (context, reached) => new ChunkStream(new JfrReader(context, reached)),
  createPrinter: (visit) => new ChunkStream(new JfrPrinter(visit)),
  createRedactor: (write) => new ChunkStream(new JfrRedactor(write)),
  // A file without a sound header goes last, as the newest chunk of a repository does.
  startOf: (head) => parseChunkHeader(head)?.startMs || Number.MAX_SAFE_INTEGER,
};
