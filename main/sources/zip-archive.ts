import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { InputError, messageOf } from '../../app/errors';
import { MAX_FILES } from '../../app/limits';
import { skipping, type EvidenceFile } from './evidence';
import { UnpackBudget, type Unpacked, type UnpackGuard } from './unpack-budget';

/** How the zip library refuses a name that leads out of the archive. */
const ESCAPING_NAME = /^(?:absolute path|invalid relative path): (.*)/s;

/** The files in a zip archive, by their path in it. It stays open until each of them is closed. */
export async function openZip(path: string, budget = new UnpackBudget()): Promise<Map<string, EvidenceFile>> {
  const damaged = (error: unknown): InputError => {
    if (error instanceof InputError) return error;
    const escaping = ESCAPING_NAME.exec(messageOf(error));
    if (escaping) return new InputError(path, `names a path outside itself: ${escaping[1].slice(0, 200)}`);
    return new InputError(path, `is a cut or damaged zip file: ${messageOf(error).replace(/\.$/, '')}`);
  };
  const entries: Entry[] = [];
  let zip: ZipFile | undefined;
  try {
    const opened = (zip = await promisify<string, yauzl.Options, ZipFile>(yauzl.open)(path, { autoClose: false }));
    if (opened.entryCount > MAX_FILES) throw new InputError(path, `is an archive of over ${MAX_FILES} files`);
    await new Promise((resolve, reject) =>
      opened
        .on('entry', (entry: Entry) => entries.push(entry))
        .on('end', resolve)
        .on('error', reject),
    );
    if (entries.reduce((bytes, entry) => bytes + entry.compressedSize, 0) > opened.fileSize)
      throw new Error('its files overlap');
    if (entries.some((entry) => entry.isEncrypted())) throw new InputError(path, 'is encrypted. Unpack it first');
  } catch (error) {
    zip?.close();
    throw damaged(error);
  }

  const archive = zip;
  const open = new Set(entries.filter((entry) => !entry.fileName.endsWith('/')));
  if (open.size === 0) archive.close();

  async function* chunksOf(entry: Entry, onProgress?: (storedBytes: number) => void): AsyncGenerator<Unpacked> {
    let [end, checksum] = [0, 0];
    try {
      for await (const chunk of (await promisify<Entry, Readable>(archive.openReadStream.bind(archive))(
        entry,
      )) as AsyncIterable<Buffer>) {
        end += chunk.length;
        checksum = crc32(chunk, checksum);
        onProgress?.(chunk.length);
        yield { chunk, end, packedEnd: (entry.compressedSize * end) / entry.uncompressedSize };
      }
      // The zip library leaves this to its caller, and a changed digit would be a wrong figure.
      if (checksum !== entry.crc32) throw new Error(`${entry.fileName} fails its checksum`);
    } catch (error) {
      throw damaged(error);
    }
  }

  const fileOf = (entry: Entry, guard: UnpackGuard): EvidenceFile => ({
    name: entry.fileName,
    storedBytes: entry.uncompressedSize,
    modifiedAt: entry.getLastModDate().getTime(),
    read: (start = 0, onProgress) => skipping(guard(chunksOf(entry, onProgress)), start),
    close() {
      if (open.delete(entry) && open.size === 0) archive.close();
      return Promise.resolve();
    },
  });
  return new Map([...open].map((entry) => [entry.fileName, fileOf(entry, budget.guard(path))]));
}
