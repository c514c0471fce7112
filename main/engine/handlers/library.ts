import type { LibraryApi } from '../../../app/api';
import { InputError } from '../../../app/errors';
import type { OpenSession } from '../open-session';
import type { Workbench } from '../workbench';
import type { Handlers } from './handlers';

export function libraryHandlers(workbench: Workbench): Handlers<LibraryApi> {
  const { library } = workbench;
  const openAs = (id: string): OpenSession | null => (workbench.shown?.folder?.id === id ? workbench.shown : null);

  return {
    library: (request) => library.list(request?.search),
    trash: (request) => library.listTrash(request?.search),
    storedBytes: () => workbench.shown?.folder?.bytes() ?? null,
    async renameStored({ id, name }) {
      if (openAs(id)) return workbench.changeAndKeep((session) => (session.name = name));
      await workbench.closed();
      await library.rename(id, name);
    },
    async deleteStored({ id }) {
      const session = openAs(id);
      if (session?.live) throw new InputError(session.name, 'is being recorded. Stop following first');
      // The open session may still be copying runs out of it.
      await (session ? workbench.closeSession() : Promise.all([workbench.shown?.stored(), workbench.closed()]));
      await library.delete(id);
    },
    undeleteStored: ({ id }) => library.undelete(id),
    emptyTrash: ({ ids }) => library.emptyTrash(ids),
  };
}
