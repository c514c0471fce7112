import { z } from 'zod';
import type { Readings } from '../../../../app/readers/beam/samples/tick';
import type { Agent } from '../agent';
import type { Pace } from './pace';
import type { Probe } from './probe';
import { IDENTIFY, identity, type ProcessLabels } from './processes';

const SWEPT_PER_READING = 2000;
const MAX_REGISTERED = 500;
const LONGEST = 10;
/** A mailbox that may be on its way to a backlog. */
const NOTABLE_MESSAGES = 100;
/** Listing the processes walks the whole process table (+P), however empty it is. */
const TABLE_SLOTS_PER_MS = 1000;
const MAX_INTERVAL_MS = 30_000;

/** Each reading takes the registered processes, the longest of last time, and the next part of all the others. */
const ERLANG = String.raw`
  ${IDENTIFY},
  {{[], []}, fun(read, {Left, LastLongest}) ->
      Unswept = case Left of [] -> processes(); _ -> Left end,
      Batch = lists:sublist(Unswept, ${SWEPT_PER_READING}),
      Registered = lists:map(fun erlang:whereis/1, lists:sublist(registered(), ${MAX_REGISTERED})),
      Pids = LastLongest ++ lists:filter(fun erlang:is_pid/1, Registered) ++ Batch,
      Unique = lists:usort(Pids),
      Lengths = lists:zipwith(fun erlang:process_info/2, Unique, lists:duplicate(length(Unique), message_queue_len)),
      Top = lists:sublist(lists:reverse(lists:sort(lists:zip(Lengths, Unique))), ${LONGEST}),
      Longest = [{Pid, Messages} || {{message_queue_len, Messages}, Pid} <- Top, Messages > 0],
      Reply = #{
          at => os:system_time(millisecond),
          processes => erlang:system_info(process_count),
          slots => erlang:system_info(process_limit),
          longest => [{Identify(Pid), Messages} || {Pid, Messages} <- Longest]
      },
      {Reply, {lists:nthtail(length(Batch), Unswept), [Pid || {Pid, _} <- Longest]}}
  end}`;

const reply = z.object({
  at: z.number(),
  processes: z.number(),
  slots: z.number(),
  longest: z.array(z.tuple([identity, z.number()])),
});

/** The longest mailboxes, at a cost that does not grow with the number of processes. */
export class MailboxProbe implements Probe {
  readonly subject = 'mailboxes';
  readonly erlang = ERLANG;
  intervalMs = 0;

  constructor(
    private readonly labels: ProcessLabels,
    private readonly pace: Pace,
  ) {}

  async read(agent: Agent): Promise<Readings> {
    const { at, processes, slots, longest } = await agent.ask('read', reply);
    const searchMs = this.pace.searchIntervalMs(longest.some(([, messages]) => messages >= NOTABLE_MESSAGES));
    this.intervalMs = Math.max(searchMs, Math.min(MAX_INTERVAL_MS, slots / TABLE_SLOTS_PER_MS));
    return {
      mailboxes: {
        at,
        readingsPerSweep: Math.ceil(processes / SWEPT_PER_READING),
        longest: longest
          .filter(([process]) => !process.ours)
          .map(([process, messages]) => ({ process: this.labels.of(process), messages })),
      },
    };
  }
}
