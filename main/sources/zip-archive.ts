import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { InputError, messageOf } from '../../app/errors';
import { skipping, type EvidenceFile } from './evidence';

/** The files in a zip archive, by their path in it. It stays open until each of them is closed. */
export async function openZip(path: string): Promise<Map<string, EvidenceFile>> {
  const damaged = (error: unknown): InputError =>
    new InputError(path, `is a cut or damaged zip file: ${messageOf(error).replace(/\.$/, '')}`);
  const entries: Entry[] = [];
  let zip: ZipFile | undefined;
  try {
    const opened = (zip = await promisify<string, yauzl.Options, ZipFile>(yauzl.open)(path, { autoClose: false }));
    await new Promise((resolve, reject) =>
      opened
        .on('entry', (entry: Entry) => entries.push(entry))
        .on('end', resolve)
        .on('error', reject),
    );
  } catch (error) {
    zip?.close();
    throw damaged(error);
  }

  const archive = zip;
  const open = new Set(entries.filter((entry) => !entry.fileName.endsWith('/')));
  if (open.size === 0) archive.close();

  async function* chunksOf(entry: Entry, onProgress?: (storedBytes: number) => void): AsyncGenerator<Uint8Array> {
    try {
      for await (const chunk of (await promisify<Entry, Readable>(archive.openReadStream.bind(archive))(
        entry,
      )) as AsyncIterable<Buffer>) {
        onProgress?.(chunk.length);
        yield chunk;
      }
    } catch (error) {
      throw damaged(error);
    }
  }

  const fileOf = (entry: Entry): EvidenceFile => ({
    name: entry.fileName,
    storedBytes: entry.uncompressedSize,
    modifiedAt: entry.getLastModDate().getTime(),
    read: (start = 0, onProgress) => skipping(chunksOf(entry, onProgress), start),
    close() {
      if (open.delete(entry) && open.size === 0) archive.close();
      return Promise.resolve();
    },
  });
  return new Map([...open].map((entry) => [entry.fileName, fileOf(entry)]));
}
