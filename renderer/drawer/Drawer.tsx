import './drawer.css';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import type { EventDetail } from '../../app/api';
import { formatDuration } from '../../app/format';
import { pickNeighbour } from '../actions/events';
import { LogPane } from '../log/LogPane';
import { useAnswers, type Scope } from '../state/answers';
import { labelledAxis, useWorkbench } from '../state/workbench';
import { formatMoment } from '../../app/time/labels';
import { IconButton } from '../ui/IconButton';
import { Split } from '../ui/Split';
import { Table } from '../ui/Table';
import { lockTable } from '../views/locks/tables';
import { Blocking } from '../views/panels/ThreadDumps';
import { referenceTable } from '../views/pauses/tables';
import { schedulerTables } from '../views/queues/scheduler-tables';
import { StealSummary } from '../views/queues/StealSummary';
import { queueTables } from '../views/queues/tables';
import { Phases } from './Phases';

const SCOPE_NAMES: Record<Scope, string> = {
  selection: 'the selection',
  'visible range': 'view',
  'whole run': 'the run',
};

const SUPERLATIVES: Partial<Record<EventDetail['ref']['table'], string>> = {
  lockSamples: 'most waiting',
  threadDumps: 'most waiting',
  schedulerSamples: 'busiest',
};

export const Drawer = memo(function Drawer(): ReactElement {
  const event = useAnswers((answers) => answers.event);
  // Some evidence, such as a profile, has no events at all.
  const eventless = event?.longestOf === 'whole run' && !event.detail;
  return (
    <section className="drawer card" aria-label="Event and log" data-testid="drawer">
      {eventless ? (
        <LogPane event={null} />
      ) : (
        <Split
          name="event"
          orientation="horizontal"
          first={{ defaultSize: '42%', minSize: 260 }}
          second={{ minSize: 300 }}
        >
          {event?.detail ? (
            <Event detail={event.detail} longestOf={event.longestOf} />
          ) : (
            <p className="no-event muted">{event && `Nothing to open in the ${event.longestOf}.`}</p>
          )}
          <LogPane event={event?.detail ?? null} />
        </Split>
      )}
    </section>
  );
});

function Event({ detail, longestOf }: { detail: EventDetail; longestOf: Scope | null }): ReactElement {
  const { ref, title, subtitle, gcId, end, durationMs, facts, queues } = detail;
  const moment = useWorkbench((state) => {
    const axis = labelledAxis(state);
    if (!axis || end === null) return null;
    return `${axis.clock === 'order' ? '' : durationMs === null ? 'at ' : 'ended at '}${formatMoment(axis, end)}`;
  });
  const isSample = ref.table === 'lockSamples' || ref.table === 'schedulerSamples';
  const timesNoWait = ref.table === 'lockSamples' && !detail.locks.some((lock) => lock.waitMs);
  const context = [subtitle, gcId !== null && `GC(${gcId})`, moment].filter(Boolean).join(' · ');
  const tables = [
    { hue: 'queues', tables: queues ? queueTables(queues) : [] },
    { hue: 'queues', tables: detail.schedulers ? schedulerTables(detail.schedulers) : [] },
    { hue: 'pauses', tables: [referenceTable(detail.references)] },
    { hue: 'locks', tables: [lockTable(detail.locks)] },
  ];

  return (
    <div className="drawer-pane">
      <header className="row">
        <h3 className="truncated" title={title}>
          {title}
        </h3>
        {durationMs !== null &&
          (isSample ? (
            <span className="muted">over {formatDuration(durationMs)}</span>
          ) : (
            <strong className={ref.table === 'waits' ? 'hue-locks' : 'hue-pauses'}>{formatDuration(durationMs)}</strong>
          ))}
        {longestOf && !timesNoWait && (
          <span className="badge">
            {SUPERLATIVES[ref.table] ?? 'longest'} <span>in {SCOPE_NAMES[longestOf]}</span>
          </span>
        )}
        <span className="event-steps pushed">
          <IconButton
            icon={ChevronLeft}
            label="Previous event"
            shortcut=","
            onClick={() => pickNeighbour('previous')}
          />
          <IconButton icon={ChevronRight} label="Next event" shortcut="." onClick={() => pickNeighbour('next')} />
        </span>
      </header>
      <div className="event-body" key={`${ref.source}/${ref.line}`}>
        {context && <p className="muted">{context}</p>}
        {detail.phases.length > 0 && <Phases detail={detail} />}
        {facts.length > 0 && (
          <dl className="facts">
            {facts.map(({ label, value }, index) => (
              <div key={index}>
                <dt>{label}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        )}
        {detail.stack.length > 0 && (
          <ol className="stack" aria-label="Stack">
            {detail.stack.map((frame, index) => (
              <li key={index} className="truncated" title={frame}>
                {frame}
              </li>
            ))}
          </ol>
        )}
        {detail.threadDump && <Blocking figures={detail.threadDump} />}
        {queues && <StealSummary queues={queues} />}
        {tables.map((group) =>
          group.tables
            .filter((table) => table.rows.length > 0)
            .map((table) => (
              <div key={table.title} className={`hue-${group.hue}`}>
                <Table table={table} />
              </div>
            )),
        )}
      </div>
    </div>
  );
}
