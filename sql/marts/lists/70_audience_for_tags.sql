-- One row is a likely player of a game that has the given tags, and need not exist.
-- The linter takes a macro's parameters for columns, and does not know `by name`.
-- noqa: disable=RF02,RF03,AM07
create or replace macro audience_for_tags(tag_names, n := 500) as table
    with wanted as materialized (
        select list(found.tag_key) as tag_keys from find_tags(tag_names) as found
    ),

    best as materialized (
        select * from score_players((select wanted.tag_keys from wanted)) as scored
        order by scored.tier asc, scored.score desc, scored.player_key asc
        limit n
    ),

    played as (
        select
            stored.player_key,
            most_played(games.name, stored.hours, games.likes) as names
        from stored_libraries as stored
        semi join best on stored.player_key = best.player_key
        inner join games on stored.game_key = games.game_key
        where stored.status = 'liked'
        group by stored.player_key
    )

    select
        row_number() over (order by best.tier asc, best.score desc, best.player_key asc) as rank,
        players.player_id,
        best.score,
        best.model,
        best.because_of,
        played.names as plays
    from best
    inner join players on best.player_key = players.player_key
    left join played on best.player_key = played.player_key
    union all by name
    select null as rank from require_data(['tags'])
    order by rank;

comment on macro table audience_for_tags is -- noqa: PRS
'The n likeliest players of a game with these tags, and the three games that each plays most.';
