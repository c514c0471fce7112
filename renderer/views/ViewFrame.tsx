import { Maximize2, Minimize2 } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Missing, ViewFigures } from '../../app/api';
import type { ViewName } from '../../app/session/manifest';
import { toggleEnlarged } from '../actions/keys';
import { useAnswers } from '../state/answers';
import { shownRun, useWorkbench } from '../state/workbench';
import { IconButton } from '../ui/IconButton';
import { MissingNotice } from '../ui/MissingNotice';
import type { TableData } from '../ui/Table';
import { Rankings } from './Rankings';

export interface Badge {
  label: string;
  hint: string;
}

export interface Headline {
  figure: string;
  meaning: string;
  /** The line below. Absent parts are left out. */
  details: ReactNode[];
}

export const MEASURED: Badge = { label: 'measured', hint: 'Counted or timed by the VM itself.' };
const UNTIMED: Badge = { label: 'untimed', hint: 'This evidence has no place on the time axis, so it is only ranked.' };
const PARTLY_UNTIMED: Badge = {
  label: 'partly untimed',
  hint: 'Some of this evidence has no place on the time axis. It is not charted, and counts in every range.',
};

interface ViewFrameProps {
  name: ViewName;
  title: string;
  figures: ViewFigures;
  badge: Badge | null;
  headline: Headline;
  chart: ReactNode;
  /** Those without rows are not offered. */
  rankings: TableData[];
  /** Shown above the ranking. */
  summary?: ReactNode;
  /** What could be turned on to see more, folded away below the ranking. */
  advice?: { title: string; missing: Missing } | null;
}

/** What the three views have in common: a heading, one figure, a chart and a ranking, or the reason for none. */
export function ViewFrame(props: ViewFrameProps): ReactElement {
  const { name, title, figures, headline, advice } = props;
  const enlarged = useWorkbench(({ session }) => session?.view.enlarged === name);
  const reading = useWorkbench(({ task }) => task !== null);
  const hasAxis = useWorkbench((state) => Boolean(shownRun(state)?.axis));
  const scope = useAnswers((answers) => answers.figures?.scope);
  const onAxis = useAnswers(({ overview }) => overview?.[name].some((value) => !Number.isNaN(value)) ?? false);
  const charted = hasAxis && (onAxis || !figures.untimed);
  const shape = figures.missing ? 'empty' : charted ? 'charted' : 'ranked';
  const badge = !charted ? UNTIMED : figures.untimed ? PARTLY_UNTIMED : props.badge;

  return (
    <section className={`view card hue-${name} ${shape}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {shape === 'charted' && (
          <span className={scope === 'selection' ? 'scope selected' : 'scope'}>
            {reading && scope === 'whole run' ? 'read so far' : scope}
          </span>
        )}
        {shape !== 'empty' && badge && (
          <span className="badge" title={badge.hint}>
            {badge.label}
          </span>
        )}
        <IconButton
          icon={enlarged ? Minimize2 : Maximize2}
          label={enlarged ? 'Show all three views' : `Enlarge ${title}`}
          onClick={() => toggleEnlarged(name)}
        />
      </header>
      {figures.missing ? (
        <>
          <p className="headline muted">
            <strong>{reading ? 'Nothing yet' : 'No evidence'}</strong>
          </p>
          {!reading && <MissingNotice missing={figures.missing} />}
        </>
      ) : (
        <>
          <div className="headline" data-testid={`${name}-headline`}>
            <p>
              <strong>{headline.figure}</strong> {headline.meaning}
            </p>
            <p className="headline-details">
              {headline.details.filter(Boolean).map((detail, index) => (
                <span key={index}>{detail} </span>
              ))}
            </p>
          </div>
          {charted && props.chart}
          <div className="view-ranking">
            {props.summary}
            <Rankings label={`${title} ranking`} tables={props.rankings}>
              {advice && (
                <details className="advice">
                  <summary>{advice.title}</summary>
                  <MissingNotice missing={advice.missing} />
                </details>
              )}
            </Rankings>
          </div>
        </>
      )}
    </section>
  );
}
