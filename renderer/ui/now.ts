import { useEffect, useState } from 'react';

/** The time in epoch milliseconds, renewed in steps. */
export function useNow(stepMs: number): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), stepMs);
    return (): void => clearInterval(timer);
  }, [stepMs]);
  return now;
}
