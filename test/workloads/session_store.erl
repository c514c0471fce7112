%% Eight workers look up a user's sessions and renew some, and an lcnt table is logged at each tick.
%% scan: each lookup selects over the whole table, whose one lock writers wait for.
%% keyed: the fix. The table is keyed by user and has write_concurrency.
%% Usage, on a lock-counting VM: session_store:run("lcnt.log", scan | keyed, TickMs, Ticks).
-module(session_store).
-export([run/4]).

run(File, Design, TickMs, Ticks) ->
    process_flag(priority, high),
    {ok, Log} = file:open(File, [write]),
    group_leader(Log, self()),
    lcnt:rt_mask([db, scheduler]),
    Table = ets:new(sessions, [public, {write_concurrency, Design =:= keyed}]),
    [renew(Design, Table, User) || User <- lists:seq(1, 5000)],
    Workers = [spawn(fun() -> serve(Design, Table) end) || _ <- lists:seq(1, 8)],
    [tick(TickMs) || _ <- lists:seq(1, Ticks)],
    [exit(Worker, kill) || Worker <- Workers],
    file:close(Log).

serve(Design, Table) ->
    find(Design, Table, rand:uniform(5000)),
    [renew(Design, Table, rand:uniform(5000)) || _ <- lists:seq(1, 20)],
    timer:sleep(2),
    serve(Design, Table).

find(scan, Table, User) -> ets:select(Table, [{{'$1', User}, [], ['$1']}]);
find(keyed, Table, User) -> ets:lookup(Table, User).

renew(scan, Table, User) -> ets:insert(Table, {{session, User}, User});
renew(keyed, Table, User) -> ets:insert(Table, {User, {session, User}}).

tick(TickMs) ->
    lcnt:clear(),
    timer:sleep(TickMs),
    lcnt:collect(),
    io:format("~s~n", [calendar:system_time_to_rfc3339(os:system_time(millisecond), [{unit, millisecond}])]),
    lcnt:conflicts([{combine, false}]).
