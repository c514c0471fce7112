import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../app/errors';
import { showError } from '../state/messages';

interface Submission {
  busy: boolean;
  /** Why the last action failed. */
  failure: string | null;
  /** `done` is called if the action succeeds while the dialog is still open. */
  submit: (action: () => Promise<unknown>, done?: () => void) => void;
}

/** Runs a dialog's actions. A dialog covers the window's messages, so it must show a failure itself. */
export function useSubmission(): Submission {
  const [state, setState] = useState({ busy: false, failure: null as string | null });
  const isOpen = useRef(false);
  useEffect(() => {
    isOpen.current = true;
    return (): void => {
      isOpen.current = false;
    };
  }, []);

  function submit(action: () => Promise<unknown>, done?: () => void): void {
    setState({ busy: true, failure: null });
    action().then(
      () => {
        setState({ busy: false, failure: null });
        if (isOpen.current) done?.();
      },
      (error: unknown) => (isOpen.current ? setState({ busy: false, failure: messageOf(error) }) : showError(error)),
    );
  }
  return { ...state, submit };
}
