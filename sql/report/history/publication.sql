-- The one row is the run that the report is about.
select
    run_id,
    run_date,
    model,
    is_simulated
from publication;
