import { useRef, useState, type ReactElement, type SyntheticEvent } from 'react';
import type { Requests } from '../../app/api';
import { attachNode } from '../actions/session';
import { closeDialog, type NodeOffer } from '../state/dialogs';
import { attempt } from '../state/messages';
import { Dialog } from '../ui/Dialog';
import { Sentences } from '../ui/Sentences';
import { useSubmission } from '../ui/submission';
import { Failure } from '../ui/Failure';

type CookieFile = Exclude<Requests['attachNode']['cookie'], { text: string }>;

const HOME_COOKIE = '~/.erlang.cookie';

export function NodeDialog({ offer }: { offer: NodeOffer }): ReactElement {
  const [node, setNode] = useState(offer.node ?? '');
  const [address, setAddress] = useState('');
  const [chosenFile, setFile] = useState<CookieFile | null>('home');
  const { busy: attaching, failure, submit } = useSubmission();
  // Uncontrolled, so that the cookie is in neither React's state nor an attribute.
  const cookieRef = useRef<HTMLInputElement>(null);

  const offersHome = offer.hasHomeCookie && !node.includes('@') && address.trim() === '';
  const file = chosenFile === 'home' && !offersHome ? null : chosenFile;

  function readFrom(chosen: CookieFile): void {
    if (cookieRef.current) cookieRef.current.value = '';
    setFile(chosen);
  }

  async function chooseFile(): Promise<void> {
    const path = (await window.desktop.choosePaths('files')).at(0);
    if (path) readFrom({ file: path });
  }

  function attach(event: SyntheticEvent): void {
    event.preventDefault();
    const cookie = file ?? { text: cookieRef.current?.value ?? '' };
    submit(() => attachNode({ node: node.trim(), address: address.trim() || null, cookie }), closeDialog);
  }

  return (
    <Dialog title={`Attach to ${offer.node ?? 'an Erlang node'}`}>
      <form className="form" spellCheck={false} onSubmit={attach}>
        {offer.node === null && (
          <div className="row">
            <label>
              Node name
              <input
                className="field"
                required
                pattern=".*\S.*"
                maxLength={500}
                placeholder="shop@db1.example.com"
                value={node}
                onChange={({ target }) => setNode(target.value)}
              />
            </label>
            <label>
              Host and port of a tunnel (optional)
              <input
                className="field"
                maxLength={500}
                placeholder="localhost:9100"
                value={address}
                onChange={({ target }) => setAddress(target.value)}
              />
            </label>
          </div>
        )}
        <div>
          <label>
            Cookie
            <input
              ref={cookieRef}
              className="field"
              type="password"
              autoComplete="off"
              required={file === null}
              maxLength={4096}
              placeholder={file ? `Read from ${file === 'home' ? HOME_COOKIE : file.file}, unless you type one` : ''}
              onChange={() => setFile(null)}
            />
          </label>
          <p className="row cookie-sources">
            {offersHome && file !== 'home' && (
              <button type="button" className="link" onClick={() => readFrom('home')}>
                Use {HOME_COOKIE}
              </button>
            )}
            <button type="button" className="link" onClick={() => void attempt(chooseFile)}>
              Read it from a file…
            </button>
            <span className="muted pushed">It is never stored or logged.</span>
          </p>
        </div>
        <div>
          <h3 className="eyebrow">What will change</h3>
          <Sentences sentences={offer.changes} />
        </div>
        <Failure text={failure} />
        <footer className="row">
          {attaching && <span className="muted">Connecting…</span>}
          <button className="button primary pushed" disabled={attaching}>
            Attach
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
