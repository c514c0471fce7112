import { OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { LinkedFinding } from '../../app/api';
import type { Incident } from '../../app/findings/incidents';
import { formatCount, formatDuration } from '../../app/format';
import { Prose } from '../ui/Sentences';
import { showFinding } from './navigation';

/** A cause in full, and under it a line for each of its effects. */
export function IncidentCard({ incident }: { incident: Incident<LinkedFinding> }): ReactElement {
  const { cause, others, severity, lostMs } = incident;
  return (
    <article className="incident card" data-severity={severity} data-testid="incident">
      <p className="incident-rank row">
        {severity === 'severe' ? <OctagonAlert /> : <TriangleAlert />}
        {severity === 'severe' ? 'Severe' : 'Warning'}
        {lostMs !== null && <span className="pushed muted">{formatDuration(lostMs)} lost</span>}
      </p>
      <div className="finding" data-testid={`finding-${cause.rule}`} data-status="found">
        <h4>
          <Prose text={cause.title} />
        </h4>
        <Particulars finding={cause} />
      </div>
      {others.length > 0 && (
        <div className="incident-others">
          <b>Part of the same incident</b>
          {others.map((finding) => (
            <details key={finding.rule} data-testid={`finding-${finding.rule}`} data-status="found">
              <summary>
                <Prose text={finding.title} />
              </summary>
              <div className="finding">
                <Particulars finding={finding} />
              </div>
            </details>
          ))}
        </div>
      )}
    </article>
  );
}

function Particulars({ finding }: { finding: LinkedFinding }): ReactElement {
  const { evidence, advice, range, event, place } = finding;
  return (
    <>
      <p>
        <Prose text={evidence} />
      </p>
      <p className="finding-advice">
        <b>Next step</b> <Prose text={advice} />
      </p>
      {(range || event) && (
        <p className="finding-link row">
          <button className="link" onClick={() => showFinding(finding)}>
            {range ? 'Show where it was worst' : 'Show its lines'}
          </button>
          {place && (
            <span className="pushed muted" title={place.file}>
              line {formatCount(place.line)}
            </span>
          )}
        </p>
      )}
    </>
  );
}
