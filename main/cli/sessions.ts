import { resolve } from 'node:path';
import type { LibraryEntry } from '../../app/api';
import { InputError } from '../../app/errors';
import { formatBytes, formatCountOf, formatWallClock } from '../../app/format';
import { nameSchema } from '../../app/session/manifest';
import { stallsightHome } from '../sessions/home';
import { Library } from '../sessions/library';
import { print, printJson } from './terminal';
import { textTable } from './text/table';

export interface ListOptions {
  search?: string;
  trash?: boolean;
  json?: boolean;
}

const library = new Library(stallsightHome());

export async function list({ search, trash, json }: ListOptions): Promise<void> {
  const entries = await (trash ? library.listTrash(search) : library.list(search));
  if (json) return printJson(entries, 2);
  if (entries.length > 0) {
    const rows = entries.map((entry) => [
      entry.name.replace(/\s+/g, ' '),
      summaryOf(entry),
      localTime(entry.savedAt),
      formatBytes(entry.bytes),
      entry.path,
    ]);
    print(textTable(['Name', 'Holds', 'Saved', 'Size', 'Path'], rows, 5).join('\n'));
    print(`\n${totalOf(entries)}.`);
  } else if (search) print(`No session matches “${search}”.`);
  else if (trash) print('The trash is empty.');
  else print(`No sessions in ${library.folder}. A session is kept once it is live, named, annotated or compared.`);

  const deleted = trash || search ? [] : await library.listTrash();
  if (deleted.length > 0) print(`In the trash: ${totalOf(deleted)}, which “stallsight sessions empty-trash” frees.`);
}

export async function rename(session: string, name: string): Promise<void> {
  if (!nameSchema.safeParse(name).success)
    throw new InputError('A name', `has 1 to ${nameSchema.maxLength} characters`);
  const [entry] = pick(await library.list(), [session], 'library');
  await library.rename(entry.id, name);
  print(`Renamed ${entry.name} to ${name}.`);
}

export async function remove(named: readonly string[]): Promise<void> {
  for (const { id, name } of pick(await library.list(), named, 'library')) {
    await library.delete(id);
    print(`Moved ${name} to the trash. To undo: stallsight sessions undelete ${id}`);
  }
}

export async function undelete(named: readonly string[]): Promise<void> {
  for (const { id, name } of pick(await library.listTrash(), named, 'trash')) {
    await library.undelete(id);
    print(`${name} is back in the library.`);
  }
}

export async function emptyTrash(named: readonly string[]): Promise<void> {
  const trash = await library.listTrash();
  const entries = named.length > 0 ? pick(trash, named, 'trash') : trash;
  await library.emptyTrash(entries.map(({ id }) => id));
  print(entries.length > 0 ? `Removed for good: ${totalOf(entries)}.` : 'The trash is empty.');
}

/** All are found before any is changed. */
function pick(entries: readonly LibraryEntry[], named: readonly string[], place: string): LibraryEntry[] {
  const picked = named.map((text) => {
    const exact = entries.find(({ id, path }) => id === text || path === resolve(text));
    const found = exact ? [exact] : entries.filter(({ name }) => name === text);
    if (found.length === 0) throw new InputError(text, `is no session in the ${place}`);
    if (found.length > 1)
      throw new InputError(text, `names ${found.length} sessions. Give an id: ${found.map(({ id }) => id).join(', ')}`);
    return found[0];
  });
  return [...new Set(picked)];
}

function summaryOf({ problem, kind, runs, recording }: LibraryEntry): string {
  if (problem) return 'cannot be opened';
  return `${kind === 'runs' ? '' : `${kind} of `}${formatCountOf(runs, 'run')}${recording ? ', recording' : ''}`;
}

function totalOf(entries: readonly LibraryEntry[]): string {
  return `${formatCountOf(entries.length, 'session')}, ${formatBytes(entries.reduce((sum, { bytes }) => sum + bytes, 0))}`;
}

function localTime(time: number): string {
  return formatWallClock(time, -new Date(time).getTimezoneOffset()).slice(0, 16);
}
