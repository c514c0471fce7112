import { z } from 'zod';

/** Defines `Identify(PidOrPort)`. It copies no arguments, messages or dictionary, which may be private or huge. */
export const IDENTIFY = String.raw`
  %% Behaviours all start in proc_lib, which notes their real start. OTP 26.2 and later can read that key alone.
  RealStart = fun(Pid, Fallback) ->
      try process_info(Pid, {dictionary, '$initial_call'}) of
          {_, {M, F, A}} when is_atom(M), is_atom(F), is_integer(A) -> {M, F, A};
          _ -> Fallback
      catch error:badarg -> Fallback
      end
  end,
  Identify = fun(Id) ->
      case is_pid(Id) andalso process_info(Id, [registered_name, initial_call, current_function]) of
          [{_, stallsight_keeper}, _, _] -> #{id => Id, ours => true};
          [{_, Name}, _, _] when is_atom(Name) -> #{id => Id, name => Name};
          [_, {_, {erl_eval, exprs, 2}}, _] -> #{id => Id, ours => true};
          [_, {_, {proc_lib, _, _}}, {_, Current}] -> #{id => Id, function => RealStart(Id, Current)};
          [_, {_, {erlang, apply, 2}}, {_, Current}] -> #{id => Id, function => Current};
          [_, {_, Initial}, _] -> #{id => Id, function => Initial};
          _ -> #{id => Id}
      end
  end`;

export const identity = z.object({
  id: z.string(),
  name: z.string().optional(),
  ours: z.literal('true').optional(),
  function: z.tuple([z.string(), z.string(), z.number()]).optional().catch(undefined),
});

const MAX_REMEMBERED = 10_000;

/** Keeps the first label of each process, so that it does not turn into several as it moves on or exits. */
export class ProcessLabels {
  private readonly labels = new Map<string, string>();

  of({ id, name, ours, function: call }: z.infer<typeof identity>): string {
    if (ours) return "Stallsight's sampler";
    const label = name ?? this.labels.get(id) ?? (call ? `${id} ${call[0]}:${call[1]}/${call[2]}` : id);
    if (this.labels.size >= MAX_REMEMBERED) this.labels.clear();
    this.labels.set(id, label);
    return label;
  }
}
