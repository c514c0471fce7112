import './shell.css';
import { useEffect, type ReactElement } from 'react';
import { MachineList } from '../attach/MachineList';
import { NodeDialog } from '../attach/NodeDialog';
import { Drawer } from '../drawer/Drawer';
import { Findings } from '../findings/Findings';
import { OverviewStrip } from '../overview/OverviewStrip';
import { NoteDialog } from '../sidebar/NoteDialog';
import { Sidebar } from '../sidebar/Sidebar';
import { Start } from '../start/Start';
import { useDialog } from '../state/dialogs';
import { shownRun, shownRunKey, useWorkbench } from '../state/workbench';
import { Dialog } from '../ui/Dialog';
import { Split } from '../ui/Split';
import { Views } from '../views/Views';
import { ClockNotices } from './ClockNotices';
import { DropTargets } from './DropTargets';
import { FaultBoundary } from './FaultBoundary';
import { KeysDialog } from './KeysDialog';
import { Messages } from './Messages';
import { StatusBar } from './StatusBar';
import { TopBar } from './TopBar';

/** In a shorter window the rankings need the drawer's room. */
const SHORT_WINDOW_PX = 800;

export function App(): ReactElement {
  const sessionName = useWorkbench(({ session }) => session?.name);
  const dialog = useDialog((state) => state.open);
  useEffect(() => {
    document.title = sessionName ? `${sessionName} – Stallsight` : 'Stallsight';
  }, [sessionName]);

  return (
    <div className="app">
      {sessionName === undefined ? (
        <Start />
      ) : (
        <FaultBoundary>
          <Session />
        </FaultBoundary>
      )}
      <StatusBar />
      <Messages />
      <DropTargets />
      {dialog?.name === 'keys' && <KeysDialog />}
      {dialog?.name === 'attach' && (
        <Dialog title="Attach to a running VM">
          <MachineList />
        </Dialog>
      )}
      {dialog?.name === 'node' && <NodeDialog offer={dialog} />}
      {dialog?.name === 'note' && <NoteDialog run={dialog.run} time={dialog.time} />}
    </div>
  );
}

function Session(): ReactElement {
  const runKey = useWorkbench(shownRunKey);
  const hasAxis = useWorkbench((state) => Boolean(shownRun(state)?.axis));
  return (
    <>
      <TopBar />
      <Split
        name="sidebar"
        orientation="horizontal"
        first={{ defaultSize: 208, minSize: 160, maxSize: 480, groupResizeBehavior: 'preserve-pixel-size' }}
        second={{}}
      >
        <Sidebar />
        <div className="beside-sidebar">
          <main className="workbench">
            <Split
              name="drawer"
              orientation="vertical"
              first={{ minSize: 300 }}
              second={{ defaultSize: innerHeight < SHORT_WINDOW_PX ? 124 : '22%', minSize: 36 }}
            >
              <div className="timeline" key={runKey}>
                <ClockNotices />
                {hasAxis && <OverviewStrip />}
                <Views />
              </div>
              <Drawer key={runKey} />
            </Split>
          </main>
          <Findings />
        </div>
      </Split>
    </>
  );
}
