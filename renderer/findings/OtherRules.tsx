import type { ReactElement } from 'react';
import type { Finding } from '../../app/api';
import { uncheckedByAdvice } from '../../app/findings/outline';
import { Prose } from '../ui/Sentences';

export function UncheckedRules({ findings, open }: { findings: Finding[]; open: boolean }): ReactElement | null {
  const groups = uncheckedByAdvice(findings);
  if (groups.length === 0) return null;
  return (
    <details className="rules" open={open}>
      <summary className="eyebrow">Could not check ({groups.flatMap(([, members]) => members).length})</summary>
      {groups.map(([advice, members]) => (
        <div key={advice} className="card">
          {members.map((finding) => (
            <RuleLine key={finding.rule} finding={finding} />
          ))}
          <p className="finding-advice muted">
            <Prose text={advice} />
          </p>
        </div>
      ))}
    </details>
  );
}

export function ClearRules({ findings, open }: { findings: Finding[]; open: boolean }): ReactElement | null {
  const clear = findings.filter(({ status }) => status === 'clear');
  if (clear.length === 0) return null;
  return (
    <details className="rules" open={open}>
      <summary className="eyebrow">Clear ({clear.length})</summary>
      <div className="card">
        {clear.map((finding) => (
          <RuleLine key={finding.rule} finding={finding} />
        ))}
      </div>
    </details>
  );
}

function RuleLine({ finding: { rule, status, title, evidence, advice } }: { finding: Finding }): ReactElement {
  return (
    <details data-testid={`finding-${rule}`} data-status={status}>
      <summary>
        <Prose text={title} />
      </summary>
      <p className="finding muted">
        <span>
          <Prose text={status === 'clear' ? `${evidence} ${advice}` : evidence} />
        </span>
      </p>
    </details>
  );
}
