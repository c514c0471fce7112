import { Maximize2, Minimize2 } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { ViewName } from '../../app/session/manifest';
import { toggleEnlarged } from '../actions/commands';
import { useAnswers, type SideScope } from '../state/answers';
import { useWorkbench } from '../state/workbench';
import { IconButton } from '../ui/IconButton';
import { PictureButton } from '../ui/PictureButton';
import { HeadlineText, type Badge, type Headline } from './headline';

const TITLES: Record<ViewName, string> = { locks: 'Lock contention', pauses: 'GC pauses', queues: 'Task queues' };

export interface Framing {
  /** `charted`: a chart over a ranking. `ranked`: a ranking alone. `wide`: one body, which asks for width. `paired`: two sides. */
  shape: 'empty' | 'charted' | 'ranked' | 'wide' | 'paired';
  /** Whether the figures follow the range. */
  timed: boolean;
  badge: Badge | null;
  /** Null while there is nothing to say. */
  headline: Headline | null;
}

export function titleOf(name: ViewName): string {
  return TITLES[name];
}

/** A view's card: its heading, its one figure, and whatever it shows below them. */
export function ViewFrame(props: Framing & { name: ViewName; scope?: SideScope; children: ReactNode }): ReactElement {
  const { name, shape, timed, badge, headline, children } = props;
  const enlarged = useWorkbench(({ session }) => session?.view.enlarged === name);
  const reading = useWorkbench(({ task }) => task !== null);
  const scope = useAnswers((answers) => props.scope ?? answers.figures?.scope);

  return (
    <section className={`view card hue-${name} ${shape}`} aria-label={TITLES[name]}>
      <header>
        <h2>{TITLES[name]}</h2>
        {timed && (
          <span className={scope === 'selection' ? 'scope selected' : 'scope'}>
            {reading && scope === 'whole run' ? 'read so far' : scope}
          </span>
        )}
        {badge && (
          <span className="badge" title={badge.hint}>
            {badge.label}
          </span>
        )}
        {shape !== 'empty' && <PictureButton name={TITLES[name]} />}
        <IconButton
          icon={enlarged ? Minimize2 : Maximize2}
          label={enlarged ? 'Show all three views' : `Enlarge ${TITLES[name]}`}
          onClick={() => toggleEnlarged(name)}
        />
      </header>
      {shape === 'empty' && (
        <p className="headline muted">
          <strong>{reading ? 'Nothing yet' : 'No evidence'}</strong>
        </p>
      )}
      {headline && <HeadlineText headline={headline} testId={`${name}-headline`} />}
      {children}
    </section>
  );
}
