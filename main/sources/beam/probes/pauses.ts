import { z } from 'zod';
import { pauseEvents, type Readings } from '../../../../app/readers/beam/samples/tick';
import type { Agent } from '../agent';
import { KEEPER, PAUSE_THRESHOLD_MS } from './keeper';
import type { Probe } from './probe';
import { IDENTIFY, identity, type ProcessLabels } from './processes';

const MAX_PAUSES = 100;

const ERLANG = String.raw`
  ${KEEPER},
  ${IDENTIFY},
  {WantAccounting(JoinKeeper(), false), fun(read, LastTerms) ->
      #{keeper := Keeper, watch := Watch} = Terms = WantAccounting(LiveKeeper(LastTerms), false),
      Watched = case erlang:system_monitor() of
          {Keeper, _} -> true;
          _ -> Watch =:= session
      end,
      LongestFirst = lists:reverse(lists:sort(TakePauses([]))),
      Kept = [{At, Ms, Kind, Identify(Pid)} || {pause, Ms, At, Kind, Pid} <- lists:sublist(LongestFirst, ${MAX_PAUSES})],
      {#{watched => Watched, total => length(LongestFirst), pauses => Kept}, Terms}
  end}`;

const reply = z.object({
  watched: z.stringbool(),
  total: z.number(),
  pauses: z.array(z.tuple([z.number(), z.number(), z.enum(pauseEvents), identity])),
});

/** Long collections and long schedules. */
export class PauseProbe implements Probe {
  readonly subject = 'pauses';
  readonly erlang = ERLANG;

  constructor(private readonly labels: ProcessLabels) {}

  async read(agent: Agent): Promise<Readings> {
    const { watched, total, pauses } = await agent.ask('read', reply);
    const events = pauses
      .map(([at, ms, event, process]) => ({ at, ms, event, process: this.labels.of(process) }))
      .sort((a, b) => a.at - b.at);
    return { pauses: { thresholdMs: watched ? PAUSE_THRESHOLD_MS : null, dropped: total - events.length, events } };
  }
}
