import type { SharingApi } from '../../../app/api';
import type { Workbench } from '../workbench';
import type { Handlers } from './handlers';

export function sharingHandlers(workbench: Workbench): Handlers<SharingApi> {
  return {
    async saveAs({ path }) {
      const withheldLines = await workbench.saveAs(path);
      return withheldLines === null ? null : { withheldLines };
    },
  };
}
