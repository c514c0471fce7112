import { EyeOff } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Figures, Missing } from '../../app/api';
import type { PanelName, ViewName } from '../../app/session/manifest';
import { useAnswers } from '../state/answers';
import { hasFigures, panelsOf } from '../state/panels';
import { changeView, shownRun, useWorkbench } from '../state/workbench';
import { Picker } from '../ui/choices';
import { MissingNotice } from '../ui/MissingNotice';
import { Sentences } from '../ui/Sentences';
import type { TableData } from '../ui/table-data';
import { MEASURED, PARTLY_UNTIMED, UNTIMED, type Badge, type Headline } from './headline';
import { PANELS, PanelView } from './panels/PanelView';
import { Rankings } from './Rankings';
import { titleOf, ViewFrame } from './ViewFrame';

interface ViewProps<ChartName extends string> {
  name: ViewName;
  figures: Figures;
  badge: Badge | null;
  headline: Headline;
  /** The view's own charts. One switch offers them and the run's panels. */
  charts: { label: string; value: ChartName; options: Record<ChartName, string>; onChange?: (name: ChartName) => void };
  /** `controls` is that switch. */
  chart: (controls: ReactNode) => ReactNode;
  /** Set where the evidence gives no figure to chart. */
  chartless?: boolean;
  /** Shown until the user chooses, if the run has it. */
  preferredPanel?: PanelName;
  /** Those without rows are not offered. */
  rankings: TableData[];
  /** Shown above the ranking. */
  summary?: ReactNode;
  /** What could be turned on to see more, folded away below the ranking. */
  advice?: { title: string; missing: Missing } | null;
}

/** What the three views have in common: a chart and a ranking, a panel in their place, or the reason for none. */
export function View<ChartName extends string>(props: ViewProps<ChartName>): ReactElement {
  const { name, headline, charts, advice } = props;
  const { missing, untimed, blindSpots } = props.figures[name];
  const run = useWorkbench(shownRun);
  const reading = useWorkbench(({ task }) => task !== null);
  const choices = useWorkbench(({ session }) => session?.view.panels);
  const onAxis = useAnswers(({ overview }) => overview?.[name].some((value) => !Number.isNaN(value)) ?? false);

  const filled = hasFigures(name, props.figures);
  const charted = filled && !props.chartless && Boolean(run?.axis) && (onAxis || !untimed);
  const timed = charted || (filled && !untimed && Boolean(run?.axis));
  const panels = panelsOf(name, run?.panels ?? []);
  const wanted = choices?.[name] ?? props.preferredPanel;
  const panel = panels.find((offered) => offered === wanted) ?? (filled ? undefined : panels.at(0));
  // How a figure is known matters more than whether it can be charted.
  const placement = !charted ? UNTIMED : untimed ? PARTLY_UNTIMED : null;
  const badge = props.badge && props.badge !== MEASURED ? props.badge : (placement ?? props.badge);

  const options: Record<string, string> = {
    ...(charted ? charts.options : filled && { [charts.value]: 'Ranking' }),
    ...Object.fromEntries(panels.map((offered) => [offered, PANELS[offered].label])),
  };
  function choose(chosen: string): void {
    const chosenPanel = panels.find((offered) => offered === chosen);
    changeView({ panels: { ...choices, [name]: chosenPanel ?? 'chart' } });
    if (!chosenPanel) charts.onChange?.(chosen as ChartName);
  }
  const controls = Object.keys(options).length > 1 && (
    <Picker label={charts.label} value={panel ?? charts.value} options={options} onChange={choose} />
  );
  const unseen = <BlindSpots sentences={blindSpots} />;

  if (panel) {
    const around = { headline: filled ? headline : null, badge, timed, controls, blindSpots: unseen };
    return <PanelView key={panel} view={name} name={panel} around={around} />;
  }
  if (!filled) {
    return (
      <ViewFrame name={name} shape="empty" timed={false} badge={null} headline={null}>
        {!reading && missing && <MissingNotice missing={missing} />}
      </ViewFrame>
    );
  }
  return (
    <ViewFrame name={name} shape={charted ? 'charted' : 'ranked'} timed={timed} badge={badge} headline={headline}>
      {charted && props.chart(controls)}
      <div className="view-ranking">
        {!charted && controls}
        {props.summary}
        <Rankings label={`${titleOf(name)} ranking`} tables={props.rankings}>
          {unseen}
          {advice && (
            <details className="advice">
              <summary>{advice.title}</summary>
              <MissingNotice missing={advice.missing} />
            </details>
          )}
        </Rankings>
      </div>
    </ViewFrame>
  );
}

function BlindSpots({ sentences }: { sentences: string[] }): ReactElement | null {
  if (sentences.length === 0) return null;
  return (
    <div className="blind-spots" role="note" aria-label="Blind spots">
      <p className="row">
        <EyeOff /> What this cannot show
      </p>
      <Sentences sentences={sentences} />
    </div>
  );
}
