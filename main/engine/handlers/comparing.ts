import type { ComparingApi } from '../../../app/api';
import { InputError } from '../../../app/errors';
import type { Workbench } from '../workbench';
import type { Handlers } from './handlers';

export function comparingHandlers(workbench: Workbench): Handlers<ComparingApi> {
  const refuse = (): never => {
    throw new InputError('This build', 'cannot compare');
  };
  return {
    setComparison: ({ plan }) => workbench.changeAndKeep((session) => (session.comparison = plan)),
    openComparison: refuse,
    addToSide: refuse,
    comparison: refuse,
    openFleet: refuse,
    viewAsFleet: refuse,
    fleet: refuse,
    compareGroups: refuse,
  };
}
