import './start.css';
import { FolderOpen, History, Play, Radio, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Example, LibraryEntry } from '../../app/api';
import { formatCountOf } from '../../app/format';
import { FULL_LOGGING } from '../../app/logging-flags';
import { menuActions } from '../actions/desktop-commands';
import { openExample, openPaths } from '../actions/session';
import { MachineList } from '../attach/MachineList';
import { engine } from '../engine/connection';
import { useAnswer } from '../engine/latest';
import { useWorkbench } from '../state/workbench';
import { formatAge } from '../../app/time/labels';
import { CopyableCommand } from '../ui/CopyableCommand';

async function fetchOffers(): Promise<{ library: LibraryEntry[]; examples: Example[]; now: number }> {
  const [library, examples] = await Promise.all([engine().library(), engine().examples()]);
  return { library, examples, now: Date.now() };
}

/** What shows while no session is open. */
export function Start(): ReactElement {
  const engines = useWorkbench((state) => state.engines);
  const offers = useAnswer(fetchOffers, null, engines);
  return (
    <main className="start">
      <div className="start-page">
        <header>
          <svg viewBox="0 0 40 40" aria-hidden>
            <rect x="2" y="20" width="10" height="18" rx="3" fill="var(--series-2)" />
            <rect x="15" y="2" width="10" height="36" rx="3" fill="var(--pauses)" />
            <rect x="28" y="13" width="10" height="25" rx="3" fill="var(--queues)" />
          </svg>
          <h1>Stallsight</h1>
          <p className="muted">Why did my service stall? Locks, GC pauses and task queues on one time axis.</p>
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
            or paste log text with <kbd>Ctrl+V</kbd>
          </p>
        </section>

        <section className="running" aria-label="Running on this machine">
          <h2 className="eyebrow">Running on this machine</h2>
          <MachineList />
        </section>

        <section className="no-log" aria-label="No log yet">
          <h2 className="eyebrow">No log yet? Start your JVM with this flag</h2>
          <CopyableCommand command={FULL_LOGGING} />
        </section>

        {offers && offers.library.length > 0 && (
          <section aria-label="Recent sessions">
            <h2 className="eyebrow">Recent sessions</h2>
            <div className="offers recent">
              {offers.library.map(({ name, path, savedAt, runs }) => (
                <Offer
                  key={path}
                  icon={History}
                  title={name}
                  text={`${formatCountOf(runs, 'run')} · ${formatAge(offers.now - savedAt)}`}
                  onClick={() => openPaths([path], 'new-session')}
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
