-- One row is a measurement of one day's published lists against what players liked next.
create or replace table take_up as
select
    cutoff_date as shown_date,
    horizon_days,
    setting,
    setting_name,
    metric,
    value,
    ci_low,
    ci_high,
    lift,
    lift_low,
    lift_high,
    players
from metrics
where model = 'published'
order by shown_date, horizon_days, setting, metric;

comment on table take_up is
'A measurement of one day''s real lists against what the panel''s players liked afterwards.';
comment on column take_up.shown_date is 'The day that the lists were for.';
comment on column take_up.horizon_days is 'How many days after that a like counted.';
