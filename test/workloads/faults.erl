%% Faults with known causes, for a node that Stallsight attaches to. Each runs until the node ends.
-module(faults).
-export([start/1, serve/0, operations/0, percents_lost/2, flags/0, own_processes/0]).
-export([select_forever/1, insert_forever/2, collect_forever/1, collect_without_rest/1, burn/1, work_forever/2]).

-define(ROWS, 5000).
-define(READERS, 8).
-define(WRITERS, 4).

%% Evaluates each line of standard input and prints its value. The node ends with its input, so none outlives a test.
serve() ->
    process_flag(priority, high),
    case io:get_line("") of
        Line when is_list(Line) ->
            {ok, Tokens, _} = erl_scan:string(Line),
            {ok, Expressions} = erl_parse:parse_exprs(Tokens),
            {value, Value, _} = erl_eval:exprs(Expressions, []),
            io:format("=> ~w~n", [Value]),
            serve();
        _ ->
            halt()
    end.

%% Readers and writers share the table `sessions`.
start(contended) ->
    start({contended, [set]});
start({contended, Options}) ->
    use_tables(lists:duplicate(?READERS + ?WRITERS, new_table(Options)));
%% The control: the same code, just as busy, with a table for each process.
start(busy) ->
    use_tables([new_table([set]) || _ <- lists:seq(1, ?READERS + ?WRITERS)]);
%% Another control: each process holds the lock of its own table nearly all the time.
start(hoarding) ->
    [spawn(fun() -> hoard(ets:new(hoard, [public]), lists:seq(1, 20000)) end) || _ <- lists:seq(1, ?READERS)];
start(big_heap) ->
    register(big_heap, spawn(fun() -> collect_forever([{N, N} || N <- lists:seq(1, 2000000)]) end));
%% A dirty scheduler is collecting at almost any instant.
start(endless_collections) ->
    Starter = self(),
    spawn(fun() -> Live = [{N, N} || N <- lists:seq(1, 2000000)], Starter ! built, collect_without_rest(Live) end),
    receive built -> ok end;
start(backlog) ->
    [spawn(?MODULE, burn, [0]) || _ <- lists:seq(1, 100)],
    register(slow_consumer, spawn(timer, sleep, [infinity])),
    [slow_consumer ! {order, <<"private message">>} || _ <- lists:seq(1, 5000)];
start(crowd) ->
    [spawn(timer, sleep, [infinity]) || _ <- lists:seq(1, 100000)],
    [ets:new(idle, [public]) || _ <- lists:seq(1, 5000)];
%% Keeps every scheduler busy with work that operations/0 counts. The smaller the heap, the more often it is collected.
start({throughput, HeapWords}) ->
    Counter = counters:new(1, [write_concurrency]),
    persistent_term:put(?MODULE, Counter),
    [spawn_opt(?MODULE, work_forever, [new_table([set]), Counter], [{min_heap_size, HeapWords}])
     || _ <- lists:seq(1, 2 * erlang:system_info(schedulers))].

hoard(Table, Value) ->
    ets:insert(Table, {1, Value}),
    erlang:yield(),
    hoard(Table, Value).

operations() ->
    [counters:get(persistent_term:get(?MODULE), 1), erlang:monotonic_time(microsecond), element(1, erlang:statistics(garbage_collection))].

%% The throughput lost to these of a guest's flags, which end up on, in each pair of short turns. The machine's speed
%% wanders by some percent over any length of time, so only the number of pairs gives precision.
percents_lost(Flags, Ms) ->
    Switch = switch_of(Flags),
    Percents = percents_until(erlang:monotonic_time(millisecond) + Ms, Switch),
    Switch(true),
    Percents.

percents_until(End, Switch) ->
    Turns = [{On, rate_with(Switch, On)} || First <- [rand:uniform(2) =:= 1], On <- [First, not First]],
    [{false, Without}, {true, With}] = lists:sort(Turns),
    Percent = 100 * (1 - With / max(Without, 1.0e-9)),
    case erlang:monotonic_time(millisecond) < End of
        true -> [Percent | percents_until(End, Switch)];
        false -> [Percent]
    end.

rate_with(Switch, On) ->
    Switch(On),
    timer:sleep(1),
    [Before, From, _] = operations(),
    timer:sleep(5),
    [After, To, _] = operations(),
    (After - Before) / (To - From).

%% Needs a release before OTP 28, from which the guest's monitor is a trace session that only it can switch.
switch_of(Flags) ->
    {Keeper, Events} = erlang:system_monitor(),
    fun(On) ->
        lists:member(microstates, Flags) andalso erlang:system_flag(microstate_accounting, On),
        %% The public flag would only count our vote beside the guest's.
        lists:member(wall_time, Flags) andalso erts_internal:scheduler_wall_time(On),
        erlang:system_monitor(Keeper, [Event || {Name, _} = Event <- Events, On orelse not lists:member(Name, Flags)])
    end.

%% Everything that a guest might leave changed.
flags() ->
    Accounting = fun() -> [Counters || #{counters := Counters} <- accounts()] end,
    Before = lists:sort(Accounting()),
    timer:sleep(10),
    [
        {accounting, Before =/= lists:sort(Accounting())},
        {wall_time, erlang:statistics(scheduler_wall_time) =/= undefined},
        {monitor, erlang:system_monitor() =/= undefined},
        {guests, length(own_processes())}
    ].

accounts() ->
    case erlang:statistics(microstate_accounting) of
        undefined -> [];
        Accounts -> Accounts
    end.

%% The processes that Stallsight runs here.
own_processes() ->
    [Pid || Pid <- processes(), process_info(Pid, initial_call) =:= {initial_call, {erl_eval, exprs, 2}}] ++
        [Pid || Pid <- [whereis(stallsight_keeper)], is_pid(Pid)].

new_table(Options) ->
    Table = ets:new(sessions, [public | Options]),
    ets:insert(Table, [{Key, Key rem 100} || Key <- lists:seq(1, ?ROWS)]),
    Table.

use_tables(Tables) ->
    {ForReaders, ForWriters} = lists:split(?READERS, Tables),
    [spawn(?MODULE, select_forever, [Table]) || Table <- ForReaders],
    [spawn(?MODULE, insert_forever, [Table, 1]) || Table <- ForWriters].

select_forever(Table) ->
    ets:select(Table, [{{'_', '$1'}, [{'<', '$1', 1}], ['$1']}]),
    select_forever(Table).

insert_forever(Table, Key) ->
    ets:insert(Table, {Key, Key rem 100}),
    insert_forever(Table, (Key + 6) rem ?ROWS + 1).

collect_forever(Live) ->
    erlang:garbage_collect(),
    timer:sleep(500),
    ?MODULE:collect_forever(Live).

collect_without_rest(Live) ->
    erlang:garbage_collect(),
    ?MODULE:collect_without_rest(Live).

burn(N) ->
    burn((N * 31 + 7) rem 1000003).

work_forever(Table, Counter) ->
    ets:insert(Table, {rand:uniform(?ROWS), lists:sum(lists:reverse(lists:seq(1, 200)))}),
    counters:add(Counter, 1, 1),
    work_forever(Table, Counter).
