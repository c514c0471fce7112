import { Component, type ReactNode } from 'react';
import { messageOf } from '../../app/errors';
import { save } from '../actions/exports';
import { closeSession } from '../actions/session';

/** A fault in drawing must not leave a blank window, with the session out of reach. */
export class FaultBoundary extends Component<{ children: ReactNode }, { fault: string | null }> {
  override state = { fault: null };

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.fault === null) return this.props.children;
    return (
      <div className="fault" role="alert">
        <p>Stallsight could not draw this session: {this.state.fault}</p>
        <div className="row">
          <button className="button primary" onClick={() => this.setState({ fault: null })}>
            Try again
          </button>
          <button className="button" onClick={save}>
            Save
          </button>
          <button className="button" onClick={closeSession}>
            Close the session
          </button>
        </div>
      </div>
    );
  }
}
