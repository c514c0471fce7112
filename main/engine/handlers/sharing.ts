import type { SharingApi } from '../../../app/api';
import { InputError } from '../../../app/errors';
import type { Workbench } from '../workbench';
import type { Handlers } from './handlers';

function notYet(): never {
  throw new InputError('This export', 'is not written yet');
}

export function sharingHandlers(workbench: Workbench): Handlers<SharingApi> {
  return {
    async saveAs({ path }) {
      const withheldLines = await workbench.saveAs(path);
      return withheldLines === null ? null : { withheldLines };
    },
    exportReport: notYet,
    exportComparison: notYet,
    exportTables: notYet,
    exportTrace: notYet,
    exportTable: notYet,
  };
}
