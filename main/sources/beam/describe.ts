import { z } from 'zod';
import { Agent } from './agent';
import type { Connection } from './connection';

const ERLANG = String.raw`
  {none, fun(read, State) ->
      Utc = erlang:universaltime(),
      Local = erlang:universaltime_to_localtime(Utc),
      ZoneSeconds = calendar:datetime_to_gregorian_seconds(Local) - calendar:datetime_to_gregorian_seconds(Utc),
      {{os:system_time(millisecond), erlang:system_info(otp_release), ZoneSeconds div 60}, State}
  end}`;

const reply = z.tuple([z.number(), z.array(z.number()).max(40), z.number()]);

export interface NodeDescription {
  /** Now, by the node's clock. */
  at: number;
  release: string;
  zoneMinutes: number;
}

export async function describeNode(connection: Connection): Promise<NodeDescription> {
  const agent = await Agent.start(connection, ERLANG);
  const [at, release, zoneMinutes] = await agent.ask('read', reply);
  return { at, release: String.fromCharCode(...release), zoneMinutes };
}
