-- One row of `measured` is a measurement. The marts choose among those that repeat another.
insert into results.metrics by name
select
    *, -- noqa: AM04
    getvariable('run_id') as run_id,
    getvariable('day') as run_date,
    getvariable('is_published') as is_published
from measured
where value is not null;
