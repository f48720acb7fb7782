-- One row of work.marks is all that history says of a player and a game, in the order of their
-- keys. Most pairs have one row of history, so the rows are sorted first and only the repeats are
-- merged: grouping them all takes twice the time and memory.
create or replace table work.marks as
with player_keys as (
    select
        player_ids.*,
        players.player_key,
        players.is_straight_liner
    from work.player_ids
    inner join work.players on player_ids.published_id = players.player_id
),

game_keys as (
    select
        game_ids.given_id,
        games.game_key
    from work.game_ids
    inner join work.games on game_ids.published_id = games.game_id
),

keyed as (
    select
        player_keys.player_key,
        game_keys.game_key,
        history.* exclude (player_id, game_id), -- noqa: RF02
        history.kind = 'wishlist' as is_wish,
        departed.kind is null as is_present,
        history.kind = 'favourite' and player_keys.is_straight_liner as is_doubtful,
        case history.kind
            when 'snapshot' then player_keys.first_snapshot
            when 'library' then player_keys.first_library
        end as baseline
    from history
    inner join player_keys on history.player_id = player_keys.given_id
    inner join game_keys on history.game_id = game_keys.given_id
    left join departed
        on
            history.kind = departed.kind
            and history.player_id = departed.player_id
            and history.game_id = departed.game_id
)

select
    player_key,
    game_key,
    if(is_wish, null, since_mark(first_day, baseline)) as had_mark,
    if(is_wish or is_doubtful, null, since_mark(first_liked_day, baseline)) as like_mark,
    hours_mark,
    if(is_doubtful, null, liked_mark) as liked_mark,
    is_present and not is_wish as is_had,
    is_present and is_wish as is_wished
from keyed
order by player_key, game_key;

create or replace temp table merged_marks as
with repeats as (
    -- An empty `over` reads a table in its own order.
    select
        player_key,
        game_key
    from work.marks
    qualify player_key = lag(player_key) over () and game_key = lag(game_key) over ()
)

select
    player_key,
    game_key,
    min(marks.rowid) as first_row,
    min(marks.had_mark) as had_mark,
    min(marks.like_mark) as like_mark,
    max(marks.hours_mark) as hours_mark,
    max(marks.liked_mark) as liked_mark,
    bool_or(marks.is_had) as is_had,
    bool_or(marks.is_wished) as is_wished
from work.marks
semi join repeats using (player_key, game_key) -- noqa: ST07
group by all;

merge into work.marks
using merged_marks as merged
    on marks.player_key = merged.player_key and marks.game_key = merged.game_key
when matched and marks.rowid != merged.first_row then delete
when matched then
    update set
        had_mark = merged.had_mark,
        like_mark = merged.like_mark,
        hours_mark = merged.hours_mark,
        liked_mark = merged.liked_mark,
        is_had = merged.is_had,
        is_wished = merged.is_wished;

drop table merged_marks;
