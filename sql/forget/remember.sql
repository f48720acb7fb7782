-- Adds a digest for each of `ids`, and for every id that is linked to one of them.
insert or ignore into ops.forgotten
with recursive person (id) as (
    select unnest(getvariable('ids'))
    union
    select if(links.steam_id = person.id, links.player_id, links.steam_id)
    from account_links as links
    inner join person on person.id in (links.steam_id, links.player_id)
),

-- A file may use an account's bare number as its own id.
spellings as (
    select distinct unnest([id, regexp_replace(id, '^steam:(\d{17})$', '\1')]) as id from person
),

salts as (
    select coalesce(min(salt), uuid()::varchar) as salt from ops.forgotten
)

select
    salts.salt,
    sha256(salts.salt || spellings.id) as digest
from spellings
cross join salts;
