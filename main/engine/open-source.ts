import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { InputError } from '../../app/errors';
import type { Run } from '../../app/model/run';
import { Source } from '../../app/model/source';
import { binaryFormats, textFormats } from '../../app/readers/formats';
import { SourceReader } from '../../app/readers/source-reader';
import { DiskFile } from '../sources/disk-file';
import { CHUNK_BYTES, closeAll, type EvidenceFile } from '../sources/evidence';
import { gainsFromScanningAhead, scanAhead } from '../sources/jfr/scan-ahead';
import { explain } from '../sources/system-errors';
import type { Work } from './work';

const HEADROOM = 1.5;

/** A source with the files that it is read from. */
export class OpenSource {
  readonly source: Source;
  readonly reader: SourceReader;
  /** Whether `files` are the library's own. */
  inLibrary = false;
  bytesRead = 0;

  constructor(
    readonly run: Run,
    id: string,
    name: string,
    public files: EvidenceFile[],
    private readonly onChange: () => void,
  ) {
    this.source = new Source(id, name);
    this.reader = new SourceReader({ source: this.source, strings: run.strings });
  }

  async readFiles(work: Work): Promise<void> {
    this.source.storedBytes = this.files.reduce((sum, file) => sum + (file.storedBytes ?? 0), 0);
    let name = this.source.name;
    try {
      for (const file of this.files) {
        name = file.name;
        await this.readFile(file, work);
      }
      this.end();
    } catch (error) {
      work.signal.throwIfAborted();
      throw explain(error, name, 'read');
    }
  }

  push(chunk: Uint8Array): void {
    this.reader.push(chunk);
    this.bytesRead += chunk.length;
    this.changed();
  }

  end(): void {
    this.reader.end();
    this.changed();
  }

  changed(): void {
    this.run.touch();
    this.onChange();
  }

  /** Why the source gave nothing, or null if it gave something. */
  refusal(): InputError | null {
    const { name, datasets, problems, lines, unreadLines } = this.source;
    if (datasets.length > 0) return null;
    const [problem] = problems;
    if (problem) return new InputError(name, problem);
    if (this.bytesRead === 0) return new InputError(name, 'is empty');
    if (lines === 0 || unreadLines === 0) return new InputError(name, 'has no GC or lock events in it');
    const known = new Intl.ListFormat('en').format(
      [...textFormats, ...binaryFormats].map((format) => format.description),
    );
    return new InputError(name, `is not in a format that Stallsight knows. It reads ${known}`);
  }

  close(): Promise<void> {
    return closeAll(this.files);
  }

  private async readFile(file: EvidenceFile, work: Work): Promise<void> {
    this.reader.beginFile(file.name);
    this.source.unreadLines += file.blankedUnreadLines ?? 0;
    const advance = (bytes: number): void => work.advance(bytes);
    const scansAhead = file instanceof DiskFile && (await gainsFromScanningAhead(file));
    for await (const chunk of scansAhead ? scanAhead(file, advance) : file.read(0, advance)) {
      this.push(chunk);
      if (this.bytesRead === CHUNK_BYTES) this.sizeTables();
      file.recycle?.(chunk);
      // Data that is already in memory would otherwise keep every query waiting.
      await yieldToEvents();
      work.signal.throwIfAborted();
    }
    if (file.damage)
      this.source.problems.add(`${this.files.length > 1 ? `has a part, ${file.name}, that ` : ''}${file.damage}`);
  }

  /** A long log mostly goes on as it began. */
  private sizeTables(): void {
    const factor = (HEADROOM * this.source.storedBytes) / this.bytesRead;
    for (const table of Object.values(this.source.datasets.at(-1)?.tables ?? {})) table.expectGrowth(factor);
  }
}
