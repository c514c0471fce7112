import type { z } from 'zod';
import { Opaque, tuple, Tuple, type Term } from '../../../app/readers/beam/terms';
import type { Connection } from './connection';

/** Our code failed on the node, or its answer made no sense. What the node said is left out: it may hold data. */
export class AgentError extends Error {}

/**
 * Wraps an agent's source, which evaluates to `{FirstState, Answer}`, where `Answer(Request, State)` gives
 * `{Reply, NextState}`. An agent works only when asked, so a stalled client piles nothing up on the node.
 *
 * erl_eval is slow, and slowest at creating funs. So agents create theirs once, and do long loops by handing
 * compiled functions (`fun ets:info/2`) to `lists`.
 */
function serverOf(source: string): string {
  return String.raw`
    %% At normal priority we would queue behind the very backlog that we are to report.
    process_flag(priority, high),
    ClientWatch = monitor(process, Client),
    %% Failures are caught, so that none of ours reaches the node's log.
    {FirstState, AnswerRequest} = try ${source} catch _:_ -> {none, none} end,
    (fun Serve(AgentState) ->
        receive
            {'$gen_call', {Client, Tag}, AgentRequest} ->
                {Outcome, NextState} =
                    try AnswerRequest(AgentRequest, AgentState) of
                        {AgentReply, NewState} -> {{ok, AgentReply}, NewState}
                    catch _:_ -> {failed, AgentState}
                    end,
                erlang:send(Client, {Tag, Outcome}, [noconnect]),
                Serve(NextState);
            {'DOWN', ClientWatch, _, _, _} ->
                ok
        end
    end)(FirstState).`;
}

/** A process of ours on the node. It runs source text in erl_eval, loads no module, and ends with the connection. */
export class Agent {
  private constructor(
    private readonly connection: Connection,
    private readonly pid: Opaque,
  ) {}

  /** The node parses the source itself, since the parsed form differs between releases. */
  static async start(connection: Connection, source: string): Promise<Agent> {
    const characters = Array.from(serverOf(source), (character) => character.charCodeAt(0));
    const tokens = valueOf(await connection.apply('erl_scan', 'string', [characters]));
    const expressions = valueOf(await connection.apply('erl_parse', 'parse_exprs', [tokens]));
    const bindings = [tuple('Client', connection.peer.self)];
    const pid = await connection.apply('erlang', 'spawn', ['erl_eval', 'exprs', [expressions, bindings]]);
    if (!(pid instanceof Opaque)) throw new AgentError();
    return new Agent(connection, pid);
  }

  /** `shape` sees tuples as arrays, maps as objects, and pids as text. */
  async ask<Reply>(request: Term, shape: z.ZodType<Reply>): Promise<Reply> {
    const reply = shape.safeParse(plain(valueOf(await this.connection.call(this.pid, request))));
    if (!reply.success) throw new AgentError();
    return reply.data;
  }
}

function valueOf(result: Term): Term {
  if (result instanceof Tuple && result.items[0] === 'ok' && result.items.length > 1) return result.items[1];
  throw new AgentError();
}

function plain(term: Term): unknown {
  if (typeof term === 'bigint') return Number(term);
  if (term instanceof Opaque) return term.text;
  if (term instanceof Tuple) return term.items.map(plain);
  if (term instanceof Map) return Object.fromEntries([...term].map(([key, value]) => [plain(key), plain(value)]));
  return Array.isArray(term) ? term.map(plain) : term;
}
