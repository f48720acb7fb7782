-- One row is a model's accuracy on one day, beside its mean over the seven days measured before.
create or replace table accuracy_drift as
with daily as (
    select
        *,
        coalesce(cutoff_date, run_date) as day
    from metrics
    where protocol != 'temporal' or cutoff_date is not null
)

select
    protocol,
    setting,
    setting_name,
    model,
    metric,
    horizon_days,
    is_published,
    day,
    value,
    ci_low,
    ci_high,
    avg(value) over earlier as earlier_mean,
    value - earlier_mean as change,
    ci_high < avg(ci_low) over earlier as has_dropped
from daily
window
    earlier as (
        partition by protocol, setting, model, metric, horizon_days, is_published
        order by day rows between 7 preceding and 1 preceding
    )
order by protocol, setting, model, metric, horizon_days, is_published, day;

comment on table accuracy_drift is 'A model''s accuracy on one day, beside the days before it.';
comment on column accuracy_drift.day is
'The cut-off for the temporal protocol, else the run''s day.';
comment on column accuracy_drift.earlier_mean is 'The mean of up to seven earlier figures.';
comment on column accuracy_drift.change is 'The value, less the earlier mean.';
comment on column accuracy_drift.has_dropped is
'Whether its interval lies wholly below the mean interval of those earlier figures.';
