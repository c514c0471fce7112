import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { InputError } from '../../app/errors';
import { evidencePath, fileListPath, MANIFEST_FILE } from '../../app/session/layout';
import { parseManifest, type FileList, type Manifest } from '../../app/session/manifest';
import { Redactor } from '../../app/session/redactor';
import { closeAll, type EvidenceFile } from '../sources/evidence';
import { explain } from '../sources/system-errors';
import { replaceFile } from './replace-file';
import { descriptionIn, fileListIn, listed, type StoredSession } from './stored-session';

/** Higher levels take twice the time for a fifth less. */
const COMPRESSION = { compressionLevel: 3 };

/** A `.stallsight` file: one zip that is safe to send. */
export class PortableSession implements StoredSession {
  private readonly handedOut = new Set<string>();

  constructor(
    private readonly path: string,
    private readonly entries: ReadonlyMap<string, EvidenceFile>,
  ) {}

  async readManifest(): Promise<Manifest> {
    return parseManifest(await this.json(MANIFEST_FILE), this.path);
  }

  async filesOf(sourceId: string): Promise<EvidenceFile[]> {
    const files = fileListIn(await this.json(fileListPath(sourceId)), this.path);
    const evidence = files.map((file, index) => ({ ...this.entry(evidencePath(sourceId, index)), ...file }));
    files.forEach((_, index) => this.handedOut.add(evidencePath(sourceId, index)));
    return evidence;
  }

  /** The zip then stays open only as long as the files from `filesOf`. */
  closeUnused(): Promise<void> {
    return closeAll([...this.entries].filter(([name]) => !this.handedOut.has(name)).map(([, entry]) => entry));
  }

  private entry(name: string): EvidenceFile {
    const entry = this.entries.get(name);
    if (!entry) throw new InputError(this.path, `is a damaged session: it lacks ${name}`);
    return entry;
  }

  private json(name: string): Promise<string> {
    return descriptionIn(this.entry(name), this.path);
  }
}

export interface SourceToShare {
  id: string;
  files: readonly EvidenceFile[];
  /** Its last line may be half written. */
  live: boolean;
}

export interface Saving {
  signal: AbortSignal;
  onProgress: (bytes: number) => void;
}

/** Returns how many lines stayed out. An earlier file at the path stays whole until the new one is. */
export async function savePortable(
  path: string,
  manifest: Manifest,
  sources: readonly SourceToShare[],
  saving: Saving,
): Promise<number> {
  const zip = new ZipFile();
  const failed = new AbortController();
  const signal = AbortSignal.any([saving.signal, failed.signal]);
  const written = replaceFile(path, zip.outputStream, { signal });
  written.catch((error: unknown) => failed.abort(error));
  try {
    zip.addBuffer(Buffer.from(JSON.stringify(manifest, null, 2)), MANIFEST_FILE);
    let withheldLines = 0;
    for (const source of sources) withheldLines += await addSource(zip, source, { ...saving, signal });
    zip.end();
    await written;
    return withheldLines;
  } catch (error) {
    failed.abort(error);
    await written.catch(() => {});
    saving.signal.throwIfAborted();
    throw explain(failed.signal.reason, path, 'written');
  }
}

async function addSource(
  zip: ZipFile,
  { id, files, live }: SourceToShare,
  { signal, onProgress }: Saving,
): Promise<number> {
  const redactor = new Redactor();
  const list: FileList = [];
  for (const [index, file] of files.entries()) {
    const unreadBefore = redactor.unreadLines;
    async function* shareable(): AsyncGenerator<string | Uint8Array> {
      redactor.beginFile(file.name);
      for await (const chunk of file.read()) {
        yield* redactor.push(chunk);
        onProgress(chunk.length);
      }
      if (!live || index < files.length - 1) yield* redactor.endFile();
    }
    const entry = new PassThrough();
    zip.addReadStream(entry, evidencePath(id, index), COMPRESSION);
    // The zip library does not listen for the failure that `pipeline` reports.
    await pipeline(
      shareable,
      entry.on('error', () => {}),
      { signal },
    );
    list.push({
      ...listed(file),
      blankedUnreadLines: (file.blankedUnreadLines ?? 0) + redactor.unreadLines - unreadBefore,
    });
  }
  zip.addBuffer(Buffer.from(JSON.stringify(list)), fileListPath(id));
  return redactor.privateLines + list.reduce((lines, file) => lines + file.blankedUnreadLines, 0);
}
