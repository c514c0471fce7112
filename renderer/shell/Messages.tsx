import './messages.css';
import { CircleCheck, TriangleAlert, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { dismissError, useMessages } from '../state/messages';
import { IconButton } from '../ui/IconButton';

export function Messages(): ReactElement {
  const { error, toast } = useMessages();
  return (
    <div className="messages">
      {error && (
        <div className="message error" role="alert">
          <TriangleAlert />
          <p>{error}</p>
          <IconButton icon={X} label="Dismiss" shortcut="Esc" onClick={dismissError} />
        </div>
      )}
      {toast && (
        <div className="message toast" role="status">
          <CircleCheck />
          <p>{toast}</p>
        </div>
      )}
    </div>
  );
}
