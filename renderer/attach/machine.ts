import { useEffect, useState } from 'react';
import type { Machine } from '../../app/api';
import { engine } from '../engine/connection';
import { useAnswer } from '../engine/latest';

const REFRESH_MS = 3000;

const askMachine = (): Promise<Machine> => engine().machine();

/** What runs on this machine, kept fresh while the window can be seen. */
export function useMachine(): Machine | null {
  const [round, setRound] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => {
      if (!document.hidden) setRound((before) => before + 1);
    }, REFRESH_MS);
    return (): void => clearInterval(timer);
  }, []);
  return useAnswer(askMachine, null, round);
}
