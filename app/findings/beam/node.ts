import type { Run } from '../../model/run';

export const ATTACH =
  'Attach to the node from the start page, or with `stallsight watch --beam NODE --cookie-file ~/.erlang.cookie`.';

export function hasNode(run: Run): boolean {
  return run.sources.some(({ datasets }) => datasets.some(({ facts }) => facts.runtime === 'BEAM'));
}
