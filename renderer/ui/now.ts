import { useEffect, useState } from 'react';
import { formatAge, nextAgeStep } from '../../app/time/labels';

/** The time in epoch milliseconds, renewed in steps. */
export function useNow(stepMs: number): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), stepMs);
    return (): void => clearInterval(timer);
  }, [stepMs]);
  return now;
}

/** How long ago a moment was, in words. It wakes the window only when they may change. */
export function useAge(moment: number | null): string | null {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (moment === null) return;
    // From the age on show, which the clock may already have left behind.
    const timer = setTimeout(() => setNow(Date.now()), moment + nextAgeStep(now - moment) - Date.now());
    return (): void => clearTimeout(timer);
  }, [moment, now]);
  return moment === null ? null : formatAge(now - moment);
}
