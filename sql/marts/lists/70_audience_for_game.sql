-- One row is a likely player of a game, who does not have it. Those who wish for it come first.
-- The linter takes a macro's parameters for columns, and does not know `by name`.
-- noqa: disable=RF02,RF03,AM07
create or replace macro audience_for_game(game_title, n := 500) as table
    with chosen as materialized (
        select found.game_key from find_games([game_title]) as found
    ),

    holders as materialized (
        select
            stored.player_key,
            bool_and(stored.status = 'wished') as has_wished
        from stored_libraries as stored
        where
            stored.game_key in (
                select editions.game_key
                from chosen
                inner join stored_titles on chosen.game_key = stored_titles.game_key
                inner join stored_titles as editions
                    on stored_titles.edition_key = editions.edition_key
            )
        group by stored.player_key
    ),

    wanted as materialized (
        select list(stored.tag_key) as tag_keys
        from stored_game_tags as stored
        semi join chosen on stored.game_key = chosen.game_key
    ),

    best as (
        select
            coalesce(scored.player_key, holders.player_key) as player_key,
            scored.tier,
            scored.score,
            scored.model,
            scored.because_of,
            holders.has_wished is true as has_wished
        from
            score_players(
                (select wanted.tag_keys from wanted),
                target_key := (select chosen.game_key from chosen)
            ) as scored
        full join holders on scored.player_key = holders.player_key
        where holders.has_wished is not false
        order by has_wished desc, scored.tier asc, scored.score desc, player_key asc
        limit n
    )

    select
        row_number() over (
            order by best.has_wished desc, best.tier asc, best.score desc, best.player_key asc
        ) as rank,
        players.player_id,
        best.score,
        best.model,
        best.because_of,
        best.has_wished
    from best
    inner join players on best.player_key = players.player_key
    order by rank;

comment on macro table audience_for_game is -- noqa: PRS
'The n likeliest players of a game, by title or id, among those who do not have it.';
