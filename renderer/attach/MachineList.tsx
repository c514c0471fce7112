import './attach.css';
import { Coffee, Network, Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Machine } from '../../app/api';
import { attachJvm } from '../actions/session';
import { closeDialog, useDialog } from '../state/dialogs';
import { Sentences } from '../ui/Sentences';
import { useMachine } from './machine';

/** The JVMs and Erlang nodes that can be attached. */
export function MachineList(): ReactElement {
  const machine = useMachine();
  if (!machine)
    return (
      <div className="machine card">
        <footer className="muted">Looking for JVMs and Erlang nodes…</footer>
      </div>
    );
  const { nodes, nodeChanges, hasHomeCookie } = machine;
  // A VM that starts must not move the row under the pointer.
  const jvms = machine.jvms.toSorted((a, b) => a.pid - b.pid);
  const firstAttachable = jvms.find((jvm) => jvm.obstacle === null);
  const askForCookie = (node: string | null): void =>
    useDialog.setState({ open: { name: 'node', node, changes: nodeChanges, hasHomeCookie } });

  return (
    <div className="machine card">
      <ul>
        {jvms.map((jvm) => (
          <JvmRow key={jvm.pid} jvm={jvm} unfolded={jvm === firstAttachable} />
        ))}
        {nodes.map(({ name, port }) => (
          <li key={name} className="machine-row" data-testid={`node-${name}`}>
            <Network />
            <Identity name={name} facts={['Erlang node', `port ${port}`]} />
            <button className="button" onClick={() => askForCookie(name)}>
              Attach…
            </button>
          </li>
        ))}
      </ul>
      <footer className="row">
        {jvms.length + nodes.length === 0 && <span className="muted">No JVM or Erlang node is running here.</span>}
        <button className="link" onClick={() => askForCookie(null)}>
          <Plus /> Another node…
        </button>
      </footer>
    </div>
  );
}

function JvmRow({ jvm, unfolded }: { jvm: Machine['jvms'][number]; unfolded: boolean }): ReactElement {
  const { pid, name, version, collector, user, obstacle, changes } = jvm;
  const [attaching, setAttaching] = useState(false);
  const [startsUnfolded] = useState(unfolded);

  function attach(): void {
    setAttaching(true);
    closeDialog();
    void attachJvm(pid).then(() => setAttaching(false));
  }

  return (
    <li className="machine-row" data-testid={`jvm-${pid}`}>
      <Coffee />
      <Identity name={name} facts={[`pid ${pid}`, version && `JDK ${version}`, collector, user]} />
      {obstacle ? (
        <p className="machine-note warning">{obstacle}</p>
      ) : (
        <>
          <button className="button" disabled={attaching} onClick={attach}>
            {attaching ? 'Attaching…' : 'Attach'}
          </button>
          <details className="machine-note" open={startsUnfolded}>
            <summary>What will change</summary>
            <Sentences sentences={changes} />
          </details>
        </>
      )}
    </li>
  );
}

function Identity({ name, facts }: { name: string; facts: (string | null)[] }): ReactElement {
  return (
    <p className="machine-identity">
      <b className="truncated" title={name}>
        {name}
      </b>
      <span className="truncated muted">{facts.filter(Boolean).join(' · ')}</span>
    </p>
  );
}
