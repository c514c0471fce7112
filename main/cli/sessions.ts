import { formatWallClock } from '../../app/format';
import { stallsightHome } from '../sessions/home';
import { Library } from '../sessions/library';
import { explain } from '../sources/system-errors';
import { print, printJson } from './terminal';
import { textTable } from './text/table';

export async function sessions({ json }: { json?: boolean }): Promise<void> {
  const library = new Library(stallsightHome());
  const entries = await library
    .list()
    .catch((error: unknown) => Promise.reject(explain(error, library.folder, 'read')));
  if (json) return printJson(entries, 2);
  if (entries.length === 0)
    return print(`No sessions in ${library.folder}. A session is kept once it is live, named or annotated.`);

  const localTime = (time: number): string => formatWallClock(time, -new Date(time).getTimezoneOffset()).slice(0, 16);
  const rows = entries.map(({ name, savedAt, path }) => [name, localTime(savedAt), path]);
  print(textTable(['Name', 'Saved', 'Path'], rows, 3).join('\n'));
}
