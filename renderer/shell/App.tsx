import './shell.css';
import { useEffect, type ReactElement } from 'react';
import { Compare } from '../compare/Compare';
import { SideSetup } from '../compare/SideSetup';
import { Drawer } from '../drawer/Drawer';
import { Findings } from '../findings/Findings';
import { Fleet } from '../fleet/Fleet';
import { OverviewStrip } from '../overview/OverviewStrip';
import { Sidebar } from '../sidebar/Sidebar';
import { Start } from '../start/Start';
import { shownMode, shownRun, shownRunKey, useWorkbench } from '../state/workbench';
import { Split } from '../ui/Split';
import { Views } from '../views/Views';
import { ClockNotices } from './ClockNotices';
import { Dialogs } from './Dialogs';
import { DropTargets } from './DropTargets';
import { FaultBoundary } from './FaultBoundary';
import { LiveNotices } from './LiveNotices';
import { Messages } from './Messages';
import { StatusBar } from './StatusBar';
import { TopBar } from './TopBar';

/** In a shorter window the rankings need the drawer's room. */
const SHORT_WINDOW_PX = 800;

export function App(): ReactElement {
  const sessionName = useWorkbench(({ session }) => session?.name);
  const choosingSides = useWorkbench((state) => state.choosingSides);
  useEffect(() => {
    document.title = sessionName ? `${sessionName} – Stallsight` : 'Stallsight';
  }, [sessionName]);

  return (
    <div className="app">
      {sessionName === undefined ? (
        choosingSides ? (
          <main className="workbench">
            <SideSetup />
          </main>
        ) : (
          <Start />
        )
      ) : (
        <FaultBoundary>
          <Session />
        </FaultBoundary>
      )}
      <StatusBar />
      <Messages />
      <DropTargets />
      <Dialogs />
    </div>
  );
}

function Session(): ReactElement {
  const mode = useWorkbench(shownMode);
  const sessionId = useWorkbench(({ session }) => session?.id);
  return (
    <>
      <TopBar />
      <LiveNotices />
      <Split
        name="sidebar"
        orientation="horizontal"
        first={{ defaultSize: 208, minSize: 160, maxSize: 480, groupResizeBehavior: 'preserve-pixel-size' }}
        second={{}}
      >
        <Sidebar />
        <div className="beside-sidebar">
          <main className="workbench" key={sessionId}>
            {mode === 'run' ? <Timeline /> : mode === 'compare' ? <Compare /> : <Fleet />}
          </main>
          {mode === 'run' && <Findings />}
        </div>
      </Split>
    </>
  );
}

function Timeline(): ReactElement {
  const runKey = useWorkbench(shownRunKey);
  const hasAxis = useWorkbench((state) => Boolean(shownRun(state)?.axis));
  return (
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
  );
}
