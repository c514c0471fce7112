import { Plus, TriangleAlert, X } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import type { RunState } from '../../app/api';
import { formatBytes, formatCount } from '../../app/format';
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
          {run.description !== run.name && <span className="muted">{run.description}</span>}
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
          <VmDetails facts={run.facts} />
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

function VmDetails({ facts }: { facts: RunState['facts'] }): ReactElement | null {
  const { runtime, version, cpus, maxHeapBytes, flags = [] } = facts;
  const lines = [
    version && `${runtime ?? 'Version'} ${version}`,
    cpus && `${formatCount(cpus)} CPUs`,
    maxHeapBytes && `Heap up to ${formatBytes(maxHeapBytes)}`,
  ].filter(Boolean);
  if (lines.length + flags.length === 0) return null;
  return (
    <details>
      <summary>{flags.length > 0 ? 'VM and flags' : 'VM'}</summary>
      <div className="run-details">
        {lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
        {flags.map((flag, index) => (
          <code key={index}>{flag}</code>
        ))}
      </div>
    </details>
  );
}
