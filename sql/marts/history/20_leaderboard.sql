-- One row is a model's standing in the latest test of a protocol. Runs of one day are ranked
-- together only if their data, folds and sample were the same, which shows in the figures of
-- popularity: every run measures it.
create or replace table leaderboard as
with tests as (
    select
        run_id,
        run_date,
        protocol,
        horizon_days,
        list((setting, players, value) order by setting)
        filter (model = 'popularity' and metric = 'ndcg@20') as baseline
    from warehouse.results.metrics
    where cutoff_date is null and slice = 'all'
    group by run_id, run_date, protocol, horizon_days
),

alike as (
    select * from tests
    qualify
        run_date = max(run_date) over (partition by protocol)
        and baseline is not distinct from first_value(baseline) over (
            partition by protocol, horizon_days order by run_date desc, run_id desc
        )
),

-- A model that scored only some players may have had the easy ones. So models are ranked by all
-- that they gained over popularity, as if it had served the rest.
latest as (
    select
        metrics.*,
        metrics.lift * metrics.players as gain,
        metrics.lift_low * metrics.players as gain_low,
        metrics.lift_high * metrics.players as gain_high
    from metrics
    semi join alike
        on
            metrics.run_id = alike.run_id
            and metrics.protocol = alike.protocol
            and metrics.horizon_days is not distinct from alike.horizon_days
    where metrics.cutoff_date is null
)

select
    protocol,
    setting,
    setting_name,
    metric,
    horizon_days,
    (row_number() over standings)::integer as rank,
    model,
    value,
    ci_low,
    ci_high,
    lift,
    lift_low,
    lift_high,
    lift_low > 0 as beats_popularity,
    gain_low > lead(gain_high) over standings as clear_of_next,
    players,
    run_date
from latest
window
    standings as (
        partition by protocol, setting, metric, horizon_days order by gain desc, model asc
    )
order by protocol, setting, metric, horizon_days, rank;

comment on table leaderboard is
'A model''s standing among those that took a protocol''s latest test, on the same data and split.';
comment on column leaderboard.rank is
'From 1, by lift × players. Among models that scored the same players, that is by value.';
comment on column leaderboard.beats_popularity is
'Whether the whole interval of the lift is above 0.';
comment on column leaderboard.clear_of_next is
'Whether the interval of its lift × players lies wholly above the next model''s. A cautious test.';
