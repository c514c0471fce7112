import type { Command } from 'commander';
import type * as Sessions from '../sessions';

const load = (): Promise<typeof Sessions> => import('../sessions');
const SESSION = 'its path, id or name';

export function declareLibrary(program: Command): void {
  const sessions = program
    .command('sessions')
    .description('list, search, rename and delete the sessions of the library');
  sessions
    .command('list', { isDefault: true })
    .description('list the library, newest first (the default)')
    .option('--search <words>', 'only those with each word in a name or a note')
    .option('--trash', 'list the deleted sessions')
    .option('--json', 'print JSON')
    .action(async (options: Sessions.ListOptions) => (await load()).list(options));
  sessions
    .command('rename')
    .description('give a session a new name')
    .argument('<session>', SESSION)
    .argument('<name>')
    .action(async (session: string, name: string) => (await load()).rename(session, name));
  sessions
    .command('delete')
    .description('move sessions to the trash')
    .argument('<session...>', SESSION)
    .action(async (named: string[]) => (await load()).remove(named));
  sessions
    .command('undelete')
    .description('bring sessions back from the trash')
    .argument('<session...>', SESSION)
    .action(async (named: string[]) => (await load()).undelete(named));
  sessions
    .command('empty-trash')
    .description('remove deleted sessions for good: those named, or all')
    .argument('[session...]', SESSION)
    .action(async (named: string[]) => (await load()).emptyTrash(named));
}
