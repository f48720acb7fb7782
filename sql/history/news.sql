-- Defines `news`: the rows of `incoming` whose key does not already say the same in `stored`.
-- Returns the loads that hold the rest. `keys` names the key's columns.
create or replace temp view keyed_incoming as
select
    *, -- noqa: AM04
    row(*columns(getvariable('keys'))) as row_key,
    row(*columns(getvariable('fields'))) as row_fields
from incoming;

create or replace temp table latest as
with keyed as (
    select
        load_id,
        row(*columns(getvariable('keys'))) as row_key,
        row(*columns(getvariable('fields'))) as row_fields
    from query_table(getvariable('stored'))
    where is_live(load_id)
)

select
    keyed.*,
    count(*) over (partition by keyed.row_key) > 1 as has_others
from keyed
semi join keyed_incoming on keyed.row_key = keyed_incoming.row_key
qualify keyed.load_id = max(keyed.load_id) over (partition by keyed.row_key);

create or replace temp table changed_keys as
select keyed_incoming.row_key
from keyed_incoming
anti join latest on keyed_incoming.row_fields is not distinct from latest.row_fields
union
-- A key may have several rows, and to drop one of them is a change too.
select latest.row_key
from latest
anti join keyed_incoming on latest.row_fields is not distinct from keyed_incoming.row_fields
where latest.has_others;

create or replace temp view news as
select keyed_incoming.* exclude (row_key, row_fields) -- noqa: AM04, RF02
from keyed_incoming
semi join changed_keys on keyed_incoming.row_key = changed_keys.row_key;

select distinct latest.load_id
from latest
anti join changed_keys on latest.row_key = changed_keys.row_key;
