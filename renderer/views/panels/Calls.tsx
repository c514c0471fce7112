import type { ReactElement } from 'react';
import type { CallRow, FunctionCalls, Requests } from '../../../app/api';
import { formatCount, formatDuration } from '../../../app/format';
import { engine } from '../../engine/connection';
import { useAnswer } from '../../engine/latest';
import { showLine } from '../../state/log';
import { shownRun, useWorkbench } from '../../state/workbench';
import { Table } from '../../ui/Table';
import { tabulate, type Column } from '../../ui/table-data';

/** What fprof names a caller from before the profile began. */
const EARLIER_CALLER = 'undefined';

const COLUMNS: Column<CallRow>[] = [
  ['Calls', (row) => row.calls, formatCount],
  ['Total', (row) => row.accMs, formatDuration],
];

const askCalls = (request: Requests['calls']): Promise<FunctionCalls | null> => engine().calls(request);

/** A profiled function's callers and callees. */
export function Calls({ name, pick }: { name: string; pick: (name: string) => void }): ReactElement {
  const run = useWorkbench(shownRun);
  const calls = useAnswer(askCalls, { run: run?.id ?? '', name }, run?.revision);

  function list(title: string, rows: CallRow[] | null): ReactElement {
    if (!rows?.length)
      return <p className="muted">{rows ? `No ${title.toLowerCase()}.` : `${title} are not in this file.`}</p>;
    const table = tabulate(title, rows, COLUMNS, (row) => ({
      weight: row.accMs,
      ...(row.name === EARLIER_CALLER
        ? { name: 'before the profile began' }
        : { name: row.name, open: { hint: 'Click to go to it', run: () => pick(row.name) } }),
    }));
    return <Table table={table} />;
  }

  return (
    <div className="panel-scroll calls" role="group" aria-label="Callers and callees">
      {calls ? (
        <>
          <header className="row">
            <h3 className="truncated" title={calls.name}>
              {calls.name}
            </h3>
            <button className="link pushed" onClick={() => showLine(calls.sourceId, calls.line)}>
              Show in the log
            </button>
          </header>
          {list('Callers', calls.callers)}
          {list('Callees', calls.callees)}
        </>
      ) : (
        <p className="muted">This file has no entry for {name}.</p>
      )}
    </div>
  );
}
