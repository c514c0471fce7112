import type { Fleet } from '../../app/api';
import { REPORT_SCHEMA } from '../../app/queries/report';
import { fleetOf } from '../engine/comparing';
import { loadFleet } from '../engine/load-runs';
import { runNameOf } from '../engine/open-run';
import { OpenSession } from '../engine/open-session';
import { checkSavePath, saveSession } from './output';
import { print, printJson, warn, withProgress } from './terminal';
import { fleetText } from './text/fleet';

export interface FleetOptions {
  json?: boolean;
  save?: string;
}

export async function fleet(paths: string[], { json, save }: FleetOptions): Promise<void> {
  if (save !== undefined) await checkSavePath(save);
  const session = new OpenSession(runNameOf(paths), () => {});
  try {
    await withProgress(`Reading ${session.name}`, (work) => loadFleet(session, paths, work));
    session.runs.flatMap((run) => run.problems()).forEach(warn);
    const judged = fleetOf(session);
    if (judged && json) printJson(jsonOf(judged), 2);
    else if (judged) print(fleetText(judged));
    if (save !== undefined) await saveSession(session, save);
  } finally {
    await session.close();
  }
}

function jsonOf({ nodes, headline, caveats, window, metrics }: Fleet): object {
  const namesOf = (indices: readonly number[]): string[] => indices.map((node) => nodes[node].name);
  return {
    schema: REPORT_SCHEMA,
    headline,
    caveats,
    window,
    nodes: nodes.map(({ name }) => name),
    metrics: metrics.map((metric) => ({
      ...metric,
      groups: metric.groups?.map(namesOf) ?? null,
      outliers: namesOf(metric.outliers),
    })),
  };
}
