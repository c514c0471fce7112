import { Plus, TriangleAlert, X } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import type { RunState } from '../../app/api';
import { formatBytes, formatCount } from '../../app/format';
import type { VmFacts } from '../../app/model/dataset';
import { kindsOfVm } from '../../app/queries/describe';
import { menuActions } from '../actions/commands';
import { showRun } from '../compare/actions';
import { engine } from '../engine/connection';
import { attempt } from '../state/messages';
import { IconButton } from '../ui/IconButton';
import { SideToggles } from './SideToggles';
import { SourceItem } from './SourceItem';

interface RunItemProps {
  run: RunState;
  shown: boolean;
  removable: boolean;
  /** Whether it can be put on a side of a comparison. */
  markable: boolean;
}

function scrollIntoView(item: HTMLElement | null): void {
  item?.scrollIntoView({ block: 'nearest' });
}

export const RunItem = memo(function RunItem({ run, shown, removable, markable }: RunItemProps): ReactElement {
  return (
    <li className="run" ref={shown ? scrollIntoView : undefined}>
      <div className={shown ? 'sidebar-entry shown' : 'sidebar-entry'}>
        <button aria-current={shown} onClick={() => showRun(run.id)}>
          <span className="row">
            <b className="truncated" title={`${run.name}\n${run.description}`}>
              {run.name}
            </b>
            {run.live && <span className="live">live</span>}
          </span>
          {run.description !== run.name &&
            kindsOfVm(run.vms.map(({ facts }) => facts)).map((kind) => (
              <span key={kind} className="muted">
                {/* A line may break only between the facts. */}
                {kind.replace(/(?<!·) /g, '\u00a0')}
              </span>
            ))}
        </button>
        {removable && (
          <IconButton
            icon={X}
            label={`Remove ${run.name}`}
            onClick={() => void attempt(() => engine().removeRun({ run: run.id }))}
          />
        )}
        {markable && <SideToggles run={run} />}
      </div>
      <RunProblems run={run} />
      {shown && (
        <div className="run-parts">
          {run.sources.map((source) => (
            <SourceItem key={source.id} run={run} source={source} />
          ))}
          <VmDetails vms={run.vms} />
          <button className="link sidebar-action" onClick={menuActions['add-to-run']}>
            <Plus /> Add to this run…
          </button>
        </div>
      )}
    </li>
  );
});

export function RunProblems({ run }: { run: RunState }): ReactElement[] {
  return run.problems.map((problem) => (
    <p key={problem} className="run-problem">
      <TriangleAlert /> {problem}
    </p>
  ));
}

function VmDetails({ vms }: Pick<RunState, 'vms'>): ReactElement | null {
  const described = vms
    .map(({ name, facts }) => ({ name, lines: linesOf(facts), flags: facts.flags ?? [] }))
    .filter(({ lines, flags }) => lines.length + flags.length > 0);
  if (described.length === 0) return null;
  const title = described.length > 1 ? 'VMs' : 'VM';
  return (
    <details>
      <summary>{described.some(({ flags }) => flags.length > 0) ? `${title} and flags` : title}</summary>
      {described.map(({ name, lines, flags }, vm) => (
        <div key={vm} className="run-details">
          {vms.length > 1 && <b>{name}</b>}
          {lines.map((line) => (
            <p key={line}>{line}</p>
          ))}
          {flags.map((flag, index) => (
            <code key={index}>{flag}</code>
          ))}
        </div>
      ))}
    </details>
  );
}

function linesOf({ runtime, version, collector, cpus, maxHeapBytes }: VmFacts): string[] {
  return [
    version && [`${runtime} ${version}`, collector].filter(Boolean).join(' · '),
    cpus && `${formatCount(cpus)} CPUs`,
    maxHeapBytes && `Heap up to ${formatBytes(maxHeapBytes)}`,
  ].filter((line) => typeof line === 'string');
}
