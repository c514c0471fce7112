import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { closeAll, headOf } from '../../main/sources/evidence';
import { openZip } from '../../main/sources/zip-archive';

export function zipOf(files: Record<string, string | Buffer>): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name);
  zip.end();
  return buffer(zip.outputStream);
}

export async function filesInZip(path: string): Promise<Record<string, Buffer>> {
  const entries = [...(await openZip(path)).values()];
  const files = await Promise.all(entries.map(async (entry) => [entry.name, await headOf(entry, Infinity)]));
  await closeAll(entries);
  return Object.fromEntries(files);
}

/** All that an archive holds, as one text to search. */
export async function unzipped(path: string): Promise<string> {
  return Object.values(await filesInZip(path))
    .map((content) => content.toString('latin1'))
    .join('\n');
}
