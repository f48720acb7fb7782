-- One row is a game that a player has, has judged or wishes for on `day`: a cell of the
-- interaction matrix, in order. `had_since` and `liked_since` are NULL for what is undated or
-- was already in a first snapshot, and keep their first day when a game leaves and returns.
create or replace table work.interactions as
with pairs as (
    select
        *,
        marked_hours(hours_mark) as hours,
        marked_liked(liked_mark) as liked
    from work.marks
),

judged as (
    select
        *,
        case
            when not liked then 'disliked'::holding
            when not is_had then 'wished'::holding
            when like_mark is not null and coalesce(liked, hours > 0, true) then 'liked'::holding
            else 'unplayed'::holding
        end as state
    from pairs
    where is_had or is_wished or not liked
)

select
    player_key,
    game_key,
    state,
    hours,
    marked_since(had_mark) as had_since,
    if(state = 'liked'::holding, marked_since(like_mark), null) as liked_since
from judged;

drop table work.marks;
