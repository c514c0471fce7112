import type { ComparingApi } from '../../../app/api';
import type { Workbench } from '../workbench';
import type { Handlers } from './handlers';

export function comparingHandlers(_workbench: Workbench): Handlers<ComparingApi> {
  return {};
}
