import './findings.css';
import { ListChecks, PanelRightClose, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Finding } from '../../app/api';
import { formatCountOf } from '../../app/format';
import { selectAndReveal } from '../actions/navigation';
import { useAnswers } from '../state/answers';
import { toggleFindings, useFindingsColumn } from '../state/findings';
import { IconButton } from '../ui/IconButton';
import { Prose } from '../ui/Sentences';

/** For the top bar. It is all that shows of the findings while their column is closed. */
export function FindingsButton(): ReactElement | null {
  const findings = useAnswers(({ figures }) => figures?.findings);
  const open = useFindingsColumn((column) => column.open === true);
  if (!findings?.length) return null;
  const found = findings.filter(({ status }) => status === 'found');
  return (
    <button
      className={found.length > 0 ? 'button found' : 'button'}
      data-testid="findings-button"
      aria-expanded={open}
      title={found.map(({ title }) => title).join('\n') || 'What was checked, and what could not be'}
      onClick={toggleFindings}
    >
      {found.length > 0 ? <TriangleAlert /> : <ListChecks />}
      {found.length > 0 ? formatCountOf(found.length, 'finding') : 'Findings'}
    </button>
  );
}

export function Findings(): ReactElement | null {
  const figures = useAnswers((answers) => answers.figures);
  const open = useFindingsColumn((column) => column.open);
  if (!open || !figures?.findings.length) return null;
  const { findings, scope } = figures;
  const [found, unchecked, clear] = (['found', 'unchecked', 'clear'] as const).map((wanted) =>
    findings.filter(({ status }) => status === wanted).map((finding, index) => <Card key={index} finding={finding} />),
  );
  return (
    <section className="findings" aria-label="Findings">
      <header className="row">
        <h3 className="eyebrow truncated">Findings in the {scope}</h3>
        <span className="pushed" />
        <IconButton icon={PanelRightClose} label="Hide the findings" onClick={toggleFindings} />
      </header>
      {found}
      {unchecked.length > 0 && <h3 className="eyebrow">Could not check ({unchecked.length})</h3>}
      {unchecked}
      {clear.length > 0 && (
        <details open={found.length === 0}>
          <summary className="eyebrow">Clear ({clear.length})</summary>
          {clear}
        </details>
      )}
      <p className="muted">Only what is listed here was checked. A stall can have other causes.</p>
    </section>
  );
}

function Card({ finding: { rule, status, title, evidence, advice, range } }: { finding: Finding }): ReactElement {
  return (
    <article className={`finding card ${status}`} data-testid={`finding-${rule}`} data-status={status}>
      <h4>
        <Prose text={title} />
      </h4>
      {evidence && (
        <p>
          <Prose text={evidence} />
        </p>
      )}
      {advice && (
        <p className="finding-advice">
          <b>Next step</b> <Prose text={advice} />
        </p>
      )}
      {range && status === 'found' && (
        <button className="link" onClick={() => selectAndReveal(range)}>
          Show where it was worst
        </button>
      )}
    </article>
  );
}
