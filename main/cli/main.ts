// The commands. Each loads only what it needs, to start fast.
import { Command, CommanderError } from 'commander';
import { InputError, messageOf } from '../../app/errors';
import { version } from '../../package.json';
import { warn } from './terminal';
import { declareComparing } from './usage/comparing';
import { declareLibrary } from './usage/library';
import { declareLive } from './usage/live';
import { declareReporting } from './usage/reporting';
import { declareWindow } from './usage/window';

const BAD_INPUT = 2;

const program = new Command('stallsight')
  .description('Why did my service stall? Lock contention, GC pauses and task queues of JVM and Erlang services.')
  .version(version)
  .showHelpAfterError('Add --help for the usage.')
  .exitOverride();

for (const declare of [declareWindow, declareReporting, declareLive, declareComparing, declareLibrary])
  declare(program);

// All is done and written by then, and Node would take its time to free the memory piece by piece.
process.once('beforeExit', () => process.exit());

// Left to itself, commander misreads the arguments on the Node inside Electron.
program.parseAsync(process.argv).catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  else {
    // Node's own status for a fault is 1, which a script would take for a failed gate.
    warn(
      error instanceof InputError ? error.message : `A fault in Stallsight stopped this command: ${messageOf(error)}`,
    );
    process.exitCode = BAD_INPUT;
  }
});
