import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ComparedRun, Comparison, Finding } from '../../app/api';
import { SIDES } from '../../app/compare/sides';
import type { ComparisonView } from '../../app/session/manifest';
import { useAnswers } from '../state/answers';
import { useFindingsColumn } from '../state/findings';
import { changeRunView } from '../state/workbench';
import { Prose } from '../ui/Sentences';
import { showRun } from './actions';
import { shownMember } from './answers';
import { SideMark } from './marks';
import { memberName } from './members';

/** The first of each incident. */
function causesAmong(findings: Finding[]): Finding[] {
  return findings.filter(({ incident }, index) => incident !== null && incident !== findings[index - 1]?.incident);
}

function showFindings({ run, range }: ComparedRun): void {
  showRun(run);
  changeRunView({ visible: null, selection: range });
  // Until the run's figures have come, the column's state is not the user's to set.
  const stop = useAnswers.subscribe(({ figures }) => {
    if (!figures) return;
    stop();
    useFindingsColumn.setState({ open: true });
  });
  useFindingsColumn.setState({ open: true });
}

/**
 * Why the sides differ, as far as a rule can name it: what was found in the run that each side shows.
 * A first cause that the other side lacks comes with its next step.
 */
export function SideFindings({
  comparison,
  view,
}: {
  comparison: Comparison;
  view: ComparisonView;
}): ReactElement | null {
  const figures = useAnswers((answers) => answers.pairedFigures);
  const found = SIDES.map((side) => causesAmong(figures?.[side].findings ?? []));
  if (found.flat().length === 0) return null;
  return (
    <section className="card aside-card" aria-label="Findings of each side">
      <h2>Findings</h2>
      {SIDES.map((side, index) => {
        const member = shownMember(comparison, view, side);
        return (
          <div key={side} className="side-findings" role="group" aria-label={`Findings of the ${side}`}>
            <p className="row muted">
              <SideMark side={side} /> <span className="truncated">{memberName(member)}</span>
              {found[index].length === 0 && <span className="pushed">nothing found</span>}
            </p>
            <ul>
              {found[index].map(({ rule, title, advice }, rank) => (
                <li key={rule}>
                  <button title="Open the evidence and the next step" onClick={() => showFindings(member)}>
                    <TriangleAlert /> {title}
                  </button>
                  {rank === 0 && !found[1 - index].some((other) => other.title === title) && (
                    <p className="side-advice">
                      <Prose text={advice} />
                    </p>
                  )}
                </li>
              ))}
            </ul>
          </div>
        );
      })}
    </section>
  );
}
