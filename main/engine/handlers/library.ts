import type { LibraryApi } from '../../../app/api';
import type { Workbench } from '../workbench';
import type { Handlers } from './handlers';

export function libraryHandlers(workbench: Workbench): Handlers<LibraryApi> {
  return {
    library: () => workbench.library.list(),
  };
}
