import './views.css';
import './layouts.css';
import './solo.css';
import { memo, type ComponentType, type ReactElement } from 'react';
import type { Figures } from '../../app/api';
import type { ViewName } from '../../app/session/manifest';
import { useAnswers } from '../state/answers';
import { needsWidth } from '../state/panels';
import { shownRun, useWorkbench } from '../state/workbench';
import { LocksView } from './locks/LocksView';
import { PausesView } from './pauses/PausesView';
import { QueuesView } from './queues/QueuesView';

const VIEWS: [ViewName, ComponentType<{ figures: Figures }>][] = [
  ['locks', LocksView],
  ['pauses', PausesView],
  ['queues', QueuesView],
];

export const Views = memo(function Views(): ReactElement {
  const figures = useAnswers((answers) => answers.figures);
  const layout = useWorkbench(({ session }) => session?.view.layout);
  const enlarged = useWorkbench(({ session }) => session?.view.enlarged);
  const run = useWorkbench(shownRun);
  const solo = figures && run && needsWidth(figures, run);
  return (
    <div className={`views ${enlarged ? 'enlarged' : solo && layout !== 'stacked' ? 'enlarged solo' : layout}`}>
      {figures &&
        VIEWS.map(([name, View]) => (!enlarged || enlarged === name) && <View key={name} figures={figures} />)}
    </div>
  );
});
