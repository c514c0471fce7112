import { Source } from '../model/source';
import { StringPool } from '../model/strings';
import { SourceReader } from '../readers/source-reader';

/**
 * Turns a source's bytes into text that is safe to send: the lines that readers know, without their
 * wrappers. Every other line becomes blank, so line numbers stay true.
 */
export class Redactor {
  unreadLines = 0;
  privateLines = 0;
  private lines: string[] = [];
  private readonly reader = new SourceReader(
    { source: new Source('', ''), strings: new StringPool() },
    (outcome, shareable) => {
      if (outcome === 'unread') this.unreadLines++;
      if (outcome === 'private') this.privateLines++;
      this.lines.push(shareable);
    },
  );

  beginFile(name: string): void {
    this.reader.beginFile(name);
  }

  push(chunk: Uint8Array): string {
    this.reader.push(chunk);
    return this.take();
  }

  endFile(): string {
    this.reader.endFile();
    return this.take();
  }

  private take(): string {
    const text = [...this.lines, ''].join('\n');
    this.lines = [];
    return text;
  }
}
