import { Run } from '../../app/model/run';
import { Source } from '../../app/model/source';
import { SourceReader } from '../../app/readers/source-reader';
import { samples } from './samples';

/** Reads each text as a source of one run. `shared` is what a saved session would hold of them. */
export function readTexts(...texts: string[]): { run: Run; unread: number; shared: string } {
  const run = new Run();
  let shared = '';
  texts.forEach((text, index) => {
    const source = new Source(`${index}`, `${index}`);
    run.sources.push(source);
    const reader = new SourceReader({ source, strings: run.strings }, (_outcome, line) => (shared += `${line}\n`));
    reader.beginFile(source.name);
    reader.push(Buffer.from(text));
    reader.end();
  });
  return { run, unread: run.sources.reduce((lines, source) => lines + source.unreadLines, 0), shared };
}

/** The names of the samples in one folder of test/fixtures. */
export function samplesIn(folder: string): string[] {
  return samples.filter((path) => path.startsWith(`${folder}/`)).map((path) => path.slice(folder.length + 1));
}
