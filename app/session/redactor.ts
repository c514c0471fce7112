import { Source } from '../model/source';
import { StringPool } from '../model/strings';
import { FileRouter } from '../readers/file-router';
import type { BinaryReader } from '../readers/reader';
import { SourceReader } from '../readers/source-reader';

type Output = (string | Uint8Array)[];

/**
 * Turns a source's bytes into what is safe to send. Of text that is the lines that readers know,
 * without their wrappers; every other line becomes blank, so line numbers stay true.
 */
export class Redactor {
  unreadLines = 0;
  privateLines = 0;
  private lines: string[] = [];
  private bytes: Uint8Array[] = [];
  private file: BinaryReader | null = null;
  private readonly text = new SourceReader(
    { source: new Source('', ''), strings: new StringPool() },
    (outcome, shareable) => {
      if (outcome === 'unread') this.unreadLines++;
      if (outcome === 'private') this.privateLines++;
      this.lines.push(shareable);
    },
  );

  beginFile(name: string): void {
    this.file = new FileRouter((format) => {
      if (format) return format.createRedactor((bytes) => this.bytes.push(bytes));
      this.text.beginFile(name);
      return this.text;
    });
  }

  push(chunk: Uint8Array): Output {
    this.file?.push(chunk);
    return this.take();
  }

  endFile(): Output {
    this.file?.endFile();
    return this.take();
  }

  private take(): Output {
    const output = this.lines.length > 0 ? [`${this.lines.join('\n')}\n`] : this.bytes;
    [this.lines, this.bytes] = [[], []];
    return output;
  }
}
