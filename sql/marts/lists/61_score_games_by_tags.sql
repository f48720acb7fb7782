-- One row is a game with its term in the tags model, X (X'X + ridge I)^-1 x, where x counts the
-- given tags. A player's score for a game with those tags is the sum over the games they like.
-- A game with none of the tags is left out. Its term is mostly noise, by which Counter-Strike's
-- players would be the audience of a visual novel.
create or replace table stored_tag_inverse as
select
    tag_key,
    other_key,
    weight
from found_tag_inverse;

-- The linter takes a macro's parameters for columns.
-- noqa: disable=RF02,RF03
create or replace macro score_games_by_tags(tag_keys) as table
    with counted as materialized (
        select unnest(tag_keys) as tag_key
    ),

    responses as (
        select
            stored.other_key as tag_key,
            sum(stored.weight) as response
        from stored_tag_inverse as stored
        inner join counted on stored.tag_key = counted.tag_key
        group by stored.other_key
    )

    select
        stored.game_key,
        sum(responses.response) as score
    from stored_game_tags as stored
    inner join responses on stored.tag_key = responses.tag_key
    group by stored.game_key
    having bool_or(stored.tag_key in (select counted.tag_key from counted));

comment on table stored_tag_inverse is 'A cell of the tags model''s inverse, for the macros.';
comment on column stored_tag_inverse.other_key is 'The column''s tag_key.';
comment on column stored_tag_inverse.weight is 'The cell.';
comment on macro table score_games_by_tags is -- noqa: PRS
'How much liking each game adds to a player''s score for a game with these tags.';
