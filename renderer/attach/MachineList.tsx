import './attach.css';
import { Coffee, Network, Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { LocalJvm } from '../../app/api';
import { attachJvm } from '../actions/session';
import { closeDialog, useDialog } from '../state/dialogs';
import { Sentences } from '../ui/Sentences';
import { useMachine } from './machine';

/** The JVMs and Erlang nodes that can be attached. */
export function MachineList(): ReactElement {
  const machine = useMachine();
  const [pointedPid, pointAt] = useState<number | null>(null);
  if (!machine)
    return (
      <div className="machine card">
        <p className="machine-line muted">Looking for JVMs and Erlang nodes…</p>
      </div>
    );
  const { nodes, nodeChanges, hasHomeCookie } = machine;
  // A VM that starts must not move the row under the pointer.
  const jvms = machine.jvms.toSorted((a, b) => a.pid - b.pid);
  const attachable = jvms.filter((jvm) => jvm.obstacle === null);
  const explained = attachable.find(({ pid }) => pid === pointedPid) ?? attachable.at(0);
  const askForCookie = (node: string | null): void =>
    useDialog.setState({ open: { name: 'node', node, changes: nodeChanges, hasHomeCookie } });

  return (
    <div className="machine card">
      <ul>
        {jvms.map((jvm) => (
          <JvmRow key={jvm.pid} jvm={jvm} onPoint={() => pointAt(jvm.pid)} />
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
        {jvms.length + nodes.length === 0 && <li className="machine-line muted">No JVM or Erlang node was found.</li>}
        <li className="machine-line">
          <button className="link" onClick={() => askForCookie(null)}>
            <Plus /> Another node…
          </button>
        </li>
      </ul>
      {explained && (
        <footer data-testid="jvm-changes">
          <h3 className="truncated">
            What attaching will change in {explained.name} <span className="muted">pid {explained.pid}</span>
          </h3>
          <Sentences sentences={explained.changes} />
        </footer>
      )}
    </div>
  );
}

function JvmRow({ jvm, onPoint }: { jvm: LocalJvm; onPoint: () => void }): ReactElement {
  const { pid, name, version, collector, user, obstacle } = jvm;
  const [attaching, setAttaching] = useState(false);

  function attach(): void {
    setAttaching(true);
    closeDialog();
    void attachJvm(pid).then(() => setAttaching(false));
  }

  return (
    <li className="machine-row" data-testid={`jvm-${pid}`} onPointerEnter={onPoint} onFocus={onPoint}>
      <Coffee />
      <Identity name={name} facts={[`pid ${pid}`, version && `JDK ${version}`, collector, user]} />
      {obstacle ? (
        <p className="machine-note warning">{obstacle}</p>
      ) : (
        <button className="button" disabled={attaching} onClick={attach}>
          {attaching ? 'Attaching…' : 'Attach'}
        </button>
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
