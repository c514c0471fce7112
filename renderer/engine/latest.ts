import { useEffect, useState } from 'react';
import { showError } from '../state/messages';

type Job = () => Promise<void>;

/** Runs one job at a time. Of the jobs that arrive meanwhile, only the last runs. */
export function latestOnly(): (job: Job) => void {
  let waiting: Job | null = null;
  let running = false;

  async function drain(): Promise<void> {
    running = true;
    while (waiting) {
      const job = waiting;
      waiting = null;
      await job().catch(showError);
    }
    running = false;
  }

  return (job) => {
    waiting = job;
    if (!running) void drain();
  };
}

/**
 * The answer to a request, asked again when the request's content or `version` changes. The previous
 * answer stays until then. `ask` must be a stable function.
 */
export function useAnswer<Request, Answer>(
  ask: (request: Request) => Promise<Answer>,
  request: Request,
  version: string | number = 0,
): Answer | null {
  const [enqueue] = useState(latestOnly);
  const [answer, setAnswer] = useState<Answer | null>(null);
  const requestJson = JSON.stringify(request);

  useEffect(() => {
    let wanted = true;
    enqueue(async () => {
      try {
        setAnswer(await ask(JSON.parse(requestJson) as Request));
      } catch (error) {
        // What was asked about may have been closed since.
        if (wanted) throw error;
      }
    });
    return (): void => {
      wanted = false;
    };
  }, [ask, enqueue, requestJson, version]);

  return answer;
}
