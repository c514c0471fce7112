import { Run } from '../../app/model/run';
import { readRun } from './read-run';
import { samples } from './samples';

/** Reads each text as a source of one run. `shared` is what a saved session would hold of them. */
export function readTexts(...texts: string[]): { run: Run; unread: number; shared: string } {
  const run = new Run();
  const shared = texts.map((text, index) => `${readRun(text, Infinity, run, `${index}`).shared}\n`).join('');
  return { run, unread: run.sources.reduce((lines, source) => lines + source.unreadLines, 0), shared };
}

/** The names of the samples in one folder of test/fixtures. */
export function samplesIn(folder: string): string[] {
  return samples.filter((path) => path.startsWith(`${folder}/`)).map((path) => path.slice(folder.length + 1));
}
