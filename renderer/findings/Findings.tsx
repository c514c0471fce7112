import './findings.css';
import { ListChecks, PanelRightClose, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { incidentsOf } from '../../app/findings/incidents';
import { formatCountOf } from '../../app/format';
import { clearSelection } from '../actions/navigation';
import { useAnswers } from '../state/answers';
import { toggleFindings, useFindingsColumn } from '../state/findings';
import { IconButton } from '../ui/IconButton';
import { IncidentCard } from './IncidentCard';
import { ClearRules, UncheckedRules } from './OtherRules';
import { StalledSplit } from './StalledSplit';

/** For the top bar. It is all that shows of the findings while their column is closed. */
export function FindingsButton(): ReactElement | null {
  const findings = useAnswers(({ figures }) => figures?.findings);
  const open = useFindingsColumn((column) => column.open === true);
  if (!findings?.length) return null;
  const incidents = incidentsOf(findings);
  const severity = incidents.some((incident) => incident.severity === 'severe') ? ' severe' : '';
  return (
    <button
      className={incidents.length > 0 ? `button found${severity}` : 'button'}
      data-testid="findings-button"
      aria-expanded={open}
      title={incidents.map(({ cause }) => cause.title).join('\n') || 'What was checked, and what could not be'}
      onClick={toggleFindings}
    >
      {incidents.length > 0 ? <TriangleAlert /> : <ListChecks />}
      {incidents.length > 0 ? formatCountOf(incidents.length, 'finding') : 'Findings'}
    </button>
  );
}

export function Findings(): ReactElement | null {
  const figures = useAnswers((answers) => answers.figures);
  const open = useFindingsColumn((column) => column.open);
  if (!open || !figures?.findings.length) return null;
  const { findings, stalled, scope } = figures;
  const incidents = incidentsOf(findings);
  return (
    <section className="findings" aria-label="Findings">
      <header className="row">
        <h3 className="eyebrow truncated">Findings in the {scope}</h3>
        <span className="pushed" />
        <IconButton icon={PanelRightClose} label="Hide the findings" onClick={toggleFindings} />
      </header>
      {scope === 'selection' && (
        <button className="link findings-back" onClick={clearSelection}>
          Clear the selection
        </button>
      )}
      <StalledSplit stalled={stalled} />
      {incidents.map((incident) => (
        <IncidentCard key={incident.cause.rule} incident={incident} />
      ))}
      {incidents.length === 0 && (
        <p className="muted">Nothing was found by the rules below. A stall can have other causes.</p>
      )}
      <UncheckedRules findings={findings} open={incidents.length === 0} />
      <ClearRules findings={findings} open={incidents.length === 0} />
    </section>
  );
}
