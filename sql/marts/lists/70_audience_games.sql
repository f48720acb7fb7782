-- One row is a game that the audience for some tags likes more than other players do. An audience
-- has large libraries, so a game's fans are compared with its share of all likes.
-- The linter takes a macro's parameters for columns, and does not know `by name`.
-- noqa: disable=RF02,RF03,AM07
create or replace macro audience_games(tag_names, n := 20, top_share := 0.1) as table
    with audience as materialized (
        select likely.player_key
        from keenest_players(tag_names, top_share, ['likes', 'likes and answers']) as likely
    ),

    liked as (
        select
            stored.game_key,
            count(*) as fans,
            sum(count(*)) over () / (select sum(games.likes) from games) as share_of_likes
        from stored_libraries as stored
        semi join audience on stored.player_key = audience.player_key
        where stored.status = 'liked'
        group by stored.game_key
    ),

    best as (
        select
            games.game_id,
            games.name as game_name,
            liked.fans,
            games.likes * liked.share_of_likes as expected,
            -- In standard deviations, so that neither the famous nor the obscure win by default.
            (liked.fans - expected) / sqrt(expected + 1) as surprise
        from liked
        inner join games on liked.game_key = games.game_key
        where games.is_game and liked.fans > expected
        order by surprise desc, games.game_id asc
        limit n
    )

    select
        row_number() over (order by surprise desc, game_id asc) as rank,
        game_id,
        game_name,
        fans,
        fans / (select count(*) from audience) as audience_share,
        fans / expected as lift
    from best
    union all by name
    select null as rank from require_data(['tags'])
    order by rank;

comment on macro table audience_games is -- noqa: PRS
'The n games that most mark out the keenest top_share of players for these tags.';
