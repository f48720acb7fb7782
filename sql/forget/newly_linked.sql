-- One row is an id that `links` ties to a forgotten one, and that is not yet forgotten itself.
-- An account that stands beside several ids is shared or a placeholder, and ties no one.
with ties as (
    select
        steam_id::varchar as steam_id,
        min(player_id::varchar) as player_id
    from query_table(getvariable('links'))
    group by all
    having count(distinct player_id) = 1
),

judged as (
    select
        ties.*,
        is_forgotten(ties.player_id) as is_player_forgotten,
        is_forgotten(ties.steam_id) as is_account_forgotten
    from ties
)

select if(is_player_forgotten, steam_id, player_id) as id
from judged
where is_player_forgotten != is_account_forgotten;
