-- One row is a tag on a game.
create or replace table stored_game_tags as
select
    game_key,
    label_key as tag_key,
    weight
from work.game_labels
where kind = 'tags'
order by game_key, tag_key;

create or replace view game_tags as
select
    games.game_id,
    games.name as game_name,
    tags.tag,
    stored.weight
from stored_game_tags as stored
inner join games on stored.game_key = games.game_key
inner join tags on stored.tag_key = tags.tag_key;

comment on table stored_game_tags is 'A row of game_tags, by keys.';
comment on column stored_game_tags.weight is 'As in game_tags.';
comment on view game_tags is 'A tag on a game.';
comment on column game_tags.weight is
'Up to 1, for its heaviest tag. With no weights given, by its place, or 1 in a sorted list.';
