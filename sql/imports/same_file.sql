-- One row is the latest import with this `fingerprint` that has not been undone, if there is one.
select
    load_id,
    -- Then nothing can have changed what it said.
    load_id = (select max(every_load.load_id) from raw.loads as every_load) as is_latest
from raw.loads
where fingerprint = getvariable('fingerprint') and is_live(load_id)
order by load_id desc
limit 1
