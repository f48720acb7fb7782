-- One row is an import of a file that has not been undone, oldest first.
select
    load_id,
    as_of,
    leans_on
from raw.loads
where is_live(load_id) and not list_contains(getvariable('crawl_kinds'), kind)
order by load_id
