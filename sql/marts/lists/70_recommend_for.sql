-- One row is a place on the list of someone who likes the given games. Where the weights between
-- games give too few, as they do for a game that no one likes yet, tags fill the rest, and
-- then popularity.
-- The linter takes a macro's parameters for columns.
-- noqa: disable=RF02,RF03
create or replace macro recommend_for(titles, n := 20) as table
    with liked as materialized (
        select distinct
            found.game_key,
            found.name
        from find_games(titles) as found
    ),

    offered as materialized (
        select
            games.game_key,
            games.likes
        from games
        inner join stored_titles on games.game_key = stored_titles.game_key
        where
            games.is_recommendable
            and games.likes > 0
            and stored_titles.edition_key not in (
                select owned.edition_key from stored_titles as owned
                where owned.game_key in (select liked.game_key from liked)
            )
    ),

    by_likes as materialized (
        select
            stored.game_key,
            sum(stored.weight)::float as score,
            (select stored_weights_model.model from stored_weights_model) as model,
            arg_max(liked.name, stored.weight) as because_of,
            1 as tier
        from stored_game_weights as stored
        inner join liked on stored.liked_key = liked.game_key
        semi join offered on stored.game_key = offered.game_key
        group by stored.game_key
        having sum(stored.weight) > 0
    ),

    wanted as materialized (
        select list(stored.tag_key) as tag_keys
        from stored_game_tags as stored
        semi join liked on stored.game_key = liked.game_key
        where (select count(*) from by_likes) < n
    ),

    by_tags as (
        select
            terms.game_key,
            terms.score::float as score,
            'tags' as model,
            2 as tier
        from score_games_by_tags((select wanted.tag_keys from wanted)) as terms
        semi join offered on terms.game_key = offered.game_key
        where terms.score > 0
        order by score desc, terms.game_key asc
        limit n
    ),

    by_popularity as (
        select
            game_key,
            (likes / (select count(*) from players))::float as score,
            'popularity' as model,
            3 as tier
        from offered
        order by likes desc, game_key asc
        limit n
    ),

    candidates as (
        select * from by_likes
        union all by name
        select * from by_tags
        union all by name
        select * from by_popularity
    ),

    best as (
        select * from candidates
        qualify tier = min(tier) over (partition by game_key)
        order by tier asc, score desc, game_key asc
        limit n
    )

    select
        row_number() over (order by best.tier asc, best.score desc, best.game_key asc) as rank,
        games.game_id,
        games.name as game_name,
        best.score,
        best.model,
        best.because_of
    from best
    inner join games on best.game_key = games.game_key
    order by rank;

comment on macro table recommend_for is -- noqa: PRS
'The best n games for someone who likes these titles or ids.';
