import './paired-views.css';
import type { ReactElement } from 'react';
import type { Comparison } from '../../app/api';
import { SIDE_STYLES } from '../../app/chart/side-styles';
import { bySide, SIDES } from '../../app/compare/sides';
import type { ComparisonView, ViewName } from '../../app/session/manifest';
import { ZoomControls } from '../overview/ZoomControls';
import { useAnswers } from '../state/answers';
import { hasFigures } from '../state/panels';
import { changeComparisonView, useWorkbench } from '../state/workbench';
import { Picker, Segmented } from '../ui/choices';
import { shownMember } from './answers';
import { memberName } from './members';
import { PairedView } from './PairedView';
import { viewNames } from '../../app/view-names';

const ALIGNMENTS = { start: 'By start', clock: 'By clock' };

interface Shown {
  comparison: Comparison;
  view: ComparisonView;
}

/** The three views, each with the baseline over the candidate. */
export function PairedViews({ comparison, view }: Shown): ReactElement {
  const figures = useAnswers((answers) => answers.pairedFigures);
  const enlarged = useWorkbench(({ session }) => session?.view.enlarged);
  const members = bySide((side) => shownMember(comparison, view, side));
  const isFilled = (name: ViewName): boolean => SIDES.some((side) => figures && hasFigures(name, figures[side]));
  return (
    <div className="views paired-views">
      {figures &&
        viewNames
          .filter((name) => !enlarged || enlarged === name)
          .map((name) => (
            <PairedView key={name} name={name} figures={figures} members={members} filled={isFilled(name)} />
          ))}
    </div>
  );
}

export function ChartControls({ comparison, view }: Shown): ReactElement {
  const { axes, sides } = comparison;
  return (
    <>
      {axes.start && axes.clock && (
        <Segmented
          label="Align"
          value={view.align}
          options={ALIGNMENTS}
          onChange={(align) => changeComparisonView({ align, visible: null, selection: null })}
        />
      )}
      {SIDES.filter((side) => sides[side].length > 1).map((side) => (
        <Picker
          key={side}
          label={`${SIDE_STYLES[side].label} run`}
          value={shownMember(comparison, view, side).run}
          options={Object.fromEntries(sides[side].map((member) => [member.run, memberName(member)]))}
          onChange={(run) => changeComparisonView({ shown: { ...view.shown, [side]: run } })}
        />
      ))}
      {(axes.start ?? axes.clock) && <ZoomControls hint="Drag in a chart to select" />}
    </>
  );
}
