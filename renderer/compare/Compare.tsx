import './page.css';
import './aside-cards.css';
import type { ReactElement } from 'react';
import { metricSections } from '../../app/chart/differences';
import { useAnswers } from '../state/answers';
import { changeComparisonView, useWorkbench } from '../state/workbench';
import { Segmented } from '../ui/choices';
import { isComplete } from './actions';
import { ChartControls, PairedViews } from './PairedViews';
import { Distributions } from './Distributions';
import { MetricTable } from './MetricTable';
import { Settings } from './Settings';
import { SideFindings } from './SideFindings';
import { SideSetup } from './SideSetup';
import { VerdictCard } from './VerdictCard';
import { Caveats, WhatDiffers } from './WhatDiffers';

const TABS = { differences: 'Differences', charts: 'Three views' };
const HEADINGS = { baseline: 'Baseline', candidate: 'Candidate' };

export function Compare(): ReactElement {
  const complete = useWorkbench(({ session }) => isComplete(session?.comparison));
  const reading = useWorkbench(({ task }) => task !== null);
  const view = useWorkbench(({ session }) => session?.view.comparison);
  const comparison = useAnswers((answers) => answers.comparison);
  if (!complete && !reading) return <SideSetup />;
  if (!comparison || !view) return <p className="page-waiting muted">{reading ? 'Reading the runs…' : 'Comparing…'}</p>;

  // Until the user chooses, the leading row is open if it has several runs to show, and its kind of pause is drawn.
  const leading = metricSections(comparison.metrics).at(0)?.rows[0].name ?? null;
  const metric = view.metric ?? (comparison.repeated ? leading : null);
  const distribution = view.distribution ?? (metric || leading)?.replace(/^[^:]*:?/, '') ?? null;
  return (
    <section className="page" aria-label="Comparison">
      <VerdictCard comparison={comparison} />
      <div className="page-bar row">
        <Segmented label="Show" value={view.tab} options={TABS} onChange={(tab) => changeComparisonView({ tab })} />
        {view.tab === 'charts' && <ChartControls comparison={comparison} view={view} />}
        {view.tab === 'differences' && <Settings comparison={comparison} />}
      </div>
      {view.tab === 'charts' ? (
        <PairedViews comparison={comparison} view={view} />
      ) : (
        <div className="page-columns">
          <MetricTable comparison={comparison} chosen={metric} />
          <div className="page-aside">
            <SideFindings comparison={comparison} view={view} />
            <Distributions distributions={comparison.distributions} chosen={distribution} />
            <WhatDiffers differences={comparison.differences} headings={HEADINGS} />
            <Caveats caveats={comparison.caveats.slice(1)} />
          </div>
        </div>
      )}
    </section>
  );
}
