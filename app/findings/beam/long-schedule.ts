import type { Rule } from '../rule';
import { checkLongStops } from './long-stops';

export const longSchedule: Rule = {
  name: 'long-schedule',
  leadsTo: ['run-queue-backlog'],
  check: (run, range) =>
    checkLongStops(run, range, 'Long schedule', {
      subject: 'Processes that do not yield',
      noun: 'long schedule',
      title: (process, longest) => `${process} held its scheduler for ${longest}`,
      effect: 'The other processes of that scheduler could not run meanwhile.',
      advice:
        'If it is always the same function, it is a NIF or BIF that does not yield: make it a dirty NIF, or give it smaller pieces. If it is any process, the host did not run the scheduler: check the CPU quota, and keep `+S` within it.',
    }),
};
