import './start.css';
import {
  Boxes,
  FolderOpen,
  GitCompareArrows,
  History,
  Library,
  Play,
  Radio,
  Search,
  Server,
  type LucideIcon,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { formatBytes, formatCountOf } from '../../app/format';
import { FULL_LOGGING } from '../../app/logging-flags';
import { menuActions } from '../actions/commands';
import { openExample, openPaths } from '../actions/session';
import { MachineList } from '../attach/MachineList';
import { useAnswer } from '../engine/latest';
import { describeEntry, totalSize } from '../library/describe';
import { useDialog } from '../state/dialogs';
import { useWorkbench } from '../state/workbench';
import { CopyableCommand } from '../ui/CopyableCommand';
import { Keys } from '../ui/Keys';
import { fetchOffers } from './offers';

/** One row of them. The library has the rest. */
const RECENT_SESSIONS = 3;

/** What shows while no session is open. */
export function Start(): ReactElement {
  const engines = useWorkbench((state) => state.engines);
  const inLibrary = useDialog(({ open }) => open?.name === 'library');
  const offers = useAnswer(fetchOffers, null, `${engines}/${inLibrary}`);
  const library = offers?.library ?? [];
  return (
    <main className="start">
      <div className="start-page">
        <header>
          <svg viewBox="0 0 40 40" aria-hidden>
            <rect x="2" y="20" width="10" height="18" rx="3" fill="var(--series-2)" />
            <rect x="15" y="2" width="10" height="36" rx="3" fill="var(--pauses)" />
            <rect x="28" y="13" width="10" height="25" rx="3" fill="var(--queues)" />
          </svg>
          <div>
            <h1>Stallsight</h1>
            <p className="muted">Why did my service stall? Locks, GC pauses and task queues on one time axis.</p>
          </div>
          <button className="button pushed" onClick={menuActions.library}>
            <Library /> Library
            {library.length > 0 && (
              <span className="muted">
                {formatCountOf(library.length, 'session')} · {formatBytes(totalSize(library))}
              </span>
            )}
          </button>
          <button className="button" onClick={menuActions.palette}>
            <Search /> Commands <Keys keys={['Ctrl+K']} />
          </button>
        </header>

        <section className="drop-zone" aria-label="Open">
          <h2>Drop logs here</h2>
          <p className="muted">
            JVM GC logs, flight recordings and thread dumps; perf stat and c2c; Erlang lcnt, fprof and msacc; saved
            sessions. Folders, .gz and .zip work too.
          </p>
          <div className="row">
            <button className="button large primary" onClick={menuActions.open}>
              <FolderOpen /> Open logs…
            </button>
            <button className="button large" onClick={menuActions.follow}>
              <Radio /> Follow a live log…
            </button>
          </div>
          <p className="muted">
            or paste log text with <Keys keys={['Ctrl+V']} />
          </p>
        </section>

        <section className="running" aria-label="Running on this machine">
          <h2 className="eyebrow">Running on this machine</h2>
          <MachineList />
        </section>

        <div className="ways">
          <Offer
            icon={Server}
            title="Follow remotely…"
            text="ssh, kubectl, docker, any command"
            onClick={menuActions['follow-source']}
          />
          <Offer
            icon={GitCompareArrows}
            title="Compare runs…"
            text="Did a change help or hurt?"
            onClick={menuActions.compare}
          />
          <Offer
            icon={Boxes}
            title="Open a fleet…"
            text="Which nodes differ, and in what?"
            onClick={menuActions['open-fleet']}
          />
        </div>

        <section className="no-log" aria-label="No log yet">
          <h2 className="eyebrow">No log yet? Start your JVM with this flag</h2>
          <CopyableCommand command={FULL_LOGGING} />
        </section>

        {offers && library.length > 0 && (
          <section aria-label="Recent sessions">
            <h2 className="eyebrow">Recent sessions</h2>
            <div className="offers">
              {library.slice(0, RECENT_SESSIONS).map((entry) => (
                <Offer
                  key={entry.id}
                  icon={History}
                  title={entry.name}
                  text={describeEntry(entry, offers.now)}
                  onClick={() => openPaths([entry.path], 'new-session')}
                />
              ))}
            </div>
          </section>
        )}

        {offers && offers.examples.length > 0 && (
          <section aria-label="Recorded examples">
            <h2 className="eyebrow">Recorded examples</h2>
            <div className="offers">
              {offers.examples.map(({ id, title, description }) => (
                <Offer key={id} icon={Play} title={title} text={description} onClick={() => openExample(id)} />
              ))}
            </div>
          </section>
        )}
      </div>
    </main>
  );
}

interface OfferProps {
  icon: LucideIcon;
  title: string;
  text: string;
  onClick: () => void;
}

function Offer({ icon: Icon, title, text, onClick }: OfferProps): ReactElement {
  return (
    <button className="offer card" onClick={onClick}>
      <Icon />
      <b>{title}</b>
      <span className="muted">{text}</span>
    </button>
  );
}
