import { basename, extname } from 'node:path';
import type { Exported, Requests, SharingApi } from '../../../app/api';
import { InputError } from '../../../app/errors';
import type { Excerpt } from '../../../app/export/rows';
import { excerptOf } from '../../exports/excerpts';
import { checkOutput, type OutputKind } from '../../exports/output-file';
import type { Workbench } from '../workbench';
import type { Handlers } from './handlers';

export function sharingHandlers(workbench: Workbench): Handlers<SharingApi> {
  const excerpt = ({ run, range }: Requests['exportReport']): Excerpt =>
    excerptOf(workbench.session, workbench.session.runById(run), range);

  const perform = (path: string, write: (signal: AbortSignal) => Promise<string[]>): Promise<Exported> =>
    workbench.perform(`Writing ${basename(path)}`, async (work) => {
      work.expect(null);
      return { files: await write(work.signal) };
    });

  /** The dialog has asked about replacing the file. That does not extend to a file of another type, or to evidence. */
  const exportFile = (
    path: string,
    extension: string,
    write: (signal: AbortSignal) => Promise<void>,
  ): Promise<Exported> =>
    perform(path, async (signal) => {
      const sources = workbench.shown?.runs.flatMap(({ run }) => run.sources) ?? [];
      const isEvidence = sources.some(({ files }) => files.some(({ name }) => basename(name) === basename(path)));
      const kind: OutputKind = { what: `a ${extension} file`, isOurs: () => extname(path).toLowerCase() === extension };
      if (isEvidence)
        throw new InputError(path, 'has the name of a file in this session, so the export leaves it alone');
      await checkOutput(path, kind, 'the export');
      await write(signal);
      return [path];
    });

  return {
    async saveAs({ path }) {
      const withheldLines = await workbench.saveAs(path);
      return withheldLines === null ? null : { withheldLines };
    },
    exportReport: (request) =>
      exportFile(request.path, '.html', async () =>
        (await import('../../exports/html')).writeRunReport(request.path, excerpt(request)),
      ),
    exportComparison: ({ path }) =>
      exportFile(path, '.html', async () =>
        (await import('../../exports/html')).writeComparisonReport(path, workbench.session),
      ),
    exportTables: (request) =>
      perform(request.path, async (signal) =>
        (await import('../../exports/csv')).writeTables(request.path, [excerpt(request)], signal),
      ),
    exportTrace: (request) =>
      exportFile(request.path, '.json', async (signal) =>
        (await import('../../exports/trace')).writeTrace(request.path, [excerpt(request)], signal),
      ),
    exportTable: ({ path, header, rows }) =>
      exportFile(path, '.csv', async () => (await import('../../exports/csv')).writeCells(path, [header, ...rows])),
  };
}
