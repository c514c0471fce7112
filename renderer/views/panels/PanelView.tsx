import './panels.css';
import { useEffect, type ReactElement } from 'react';
import type { Panels } from '../../../app/api';
import type { PanelName, ViewName } from '../../../app/session/manifest';
import { useAnswers, useShownPanels } from '../../state/answers';
import { ViewFrame } from '../ViewFrame';
import { cacheLinesPanel } from './CacheLines';
import { countersPanel } from './counters';
import { flameGraphPanel } from './FlameGraph';
import { functionsPanel } from './Functions';
import type { PanelKind, Surroundings } from './panel';
import { regionsPanel } from './regions';
import { threadDumpsPanel } from './ThreadDumps';

export const PANELS: { [Name in PanelName]: PanelKind<Panels[Name]> } = {
  flameGraph: flameGraphPanel,
  threadDumps: threadDumpsPanel,
  cacheLines: cacheLinesPanel,
  counters: countersPanel,
  regions: regionsPanel,
  functions: functionsPanel,
};

function show<Name extends PanelName>(
  name: Name,
  answers: Partial<Pick<Panels, Name>>,
  around: Surroundings,
): ReturnType<PanelKind<unknown>['show']> {
  const answer = answers[name];
  if (answer) return PANELS[name].show(answer, around);
  return { shape: 'charted', body: <div className="chart-bar">{around.controls}</div> };
}

export function PanelView({
  view,
  name,
  around,
}: {
  view: ViewName;
  name: PanelName;
  around: Surroundings;
}): ReactElement {
  const answer = useAnswers((answers) => answers[name]);
  useEffect(() => {
    useShownPanels.setState({ [name]: true });
    return (): void => useShownPanels.setState({ [name]: false });
  }, [name]);

  const { body, ...framing } = show(name, { [name]: answer }, around);
  return (
    <ViewFrame name={view} timed={around.timed} badge={around.badge} headline={around.headline} {...framing}>
      {body}
    </ViewFrame>
  );
}
