-- One row is a measurement of a model over all players. A later run replaces an earlier one's
-- figures for the same day: the cut-off's day if there is one, and else the run's.
create or replace temp macro setting_words(setting) as
if(setting <= 2, 'known', 'new') || ' players, ' || if(setting % 2 = 1, 'known', 'new') || ' games';

create or replace table metrics as
select
    run_id,
    run_date,
    protocol,
    setting,
    setting_words(setting) as setting_name,
    model,
    metric,
    cutoff_date,
    horizon_days,
    is_published,
    value,
    ci_low,
    ci_high,
    lift,
    lift_low,
    lift_high,
    players,
    note
from warehouse.results.metrics
where slice = 'all'
qualify
    run_id = max(run_id) over (
        partition by
            protocol, model, horizon_days, is_published, cutoff_date,
            coalesce(cutoff_date, run_date)
    )
order by run_date, protocol, setting, model, metric, horizon_days, cutoff_date;

comment on table metrics is 'A measurement of a model, over all the players who had a target.';
comment on column metrics.cutoff_date is
'Temporal only: the last day that the model saw. NULL for the figure over all cut-offs.';
comment on column metrics.note is 'What to keep in mind when reading the figure.';
