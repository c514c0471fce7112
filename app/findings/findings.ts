import type { Run } from '../model/run';
import { placeInFile } from '../model/source';
import type { Range } from '../model/time';
import type { Found } from '../queries/find-events';
import { foldIntoIncidents, type Judgement } from './incidents';
import type { Finding, LinkedFinding } from './rule';
import { rules } from './rules';

/** What was found, incident by incident, then what could not be checked, then what is clear. */
export function findingsOf(run: Run, range: Range | null): LinkedFinding[] {
  const judgements = rules.flatMap((rule) => {
    const ruling = rule.check(run, range);
    return ruling ? { rule, ruling } : [];
  });
  const withStatus = (status: Finding['status']): Judgement[] =>
    judgements.filter(({ ruling }) => ruling.status === status);
  return [
    ...foldIntoIncidents(run, withStatus('found')).flatMap((group, index) =>
      group.map((one) => findingOf(one, index + 1)),
    ),
    ...[...withStatus('unchecked'), ...withStatus('clear')].map((one) => findingOf(one, null)),
  ];
}

function findingOf({ rule, ruling }: Judgement, incident: number | null): LinkedFinding {
  const { status, title, evidence, advice, range, isSevere, lostMs = null, worst } = ruling;
  const severity = incident === null ? null : isSevere ? 'severe' : 'warning';
  const links = worst ? linksTo(worst) : { place: null, event: null };
  return { rule: rule.name, status, title, evidence, advice, range, severity, lostMs, incident, ...links };
}

function linksTo({ placement: { source, dataset }, table, row }: Found): Pick<LinkedFinding, 'place' | 'event'> {
  const line = dataset.tables[table].columns.line[row];
  return {
    // A recording has events, and no lines to look up.
    place: source.isRecording ? null : placeInFile(source, line),
    event: { table, source: source.id, line },
  };
}
