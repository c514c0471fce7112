import type { Rule } from '../rule';
import { checkLongStops } from './long-stops';

export const longProcessGc: Rule = {
  name: 'long-process-gc',
  leadsTo: ['mailbox-backlog'],
  check: (run, range) =>
    checkLongStops(run, range, 'Long GC', {
      subject: 'Long collections of a process',
      noun: 'long collection',
      title: (process, longest) => `Collecting ${process} took ${longest}`,
      effect: 'Each stopped one process and those that waited for it, never the whole node.',
      advice:
        'Keep large data out of the process’s heap, in ETS or persistent_term, or split the process. If its mailbox is long, give it `{message_queue_data, off_heap}`.',
    }),
};
