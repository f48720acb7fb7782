-- One row of find_games is a title or id that a user typed, with the game that it means.
create or replace table stored_titles as
select
    games.game_key,
    search_form(games.name) as form,
    found_games.edition_key
from games
inner join found_games on games.game_key = found_games.game_key
order by games.game_key;

-- The linter takes a macro's parameters for columns, and does not know `by name`.
-- noqa: disable=RF02,RF03,AM07
create or replace macro find_games(titles) as table
    with given as (
        select distinct unnest(as_list(titles)) as title
    ),

    matches as (
        select
            given.title,
            games.game_key,
            1 as tier
        from given inner join games on given.title = games.game_id
        union all
        select
            given.title,
            stored_titles.game_key,
            2 as tier
        from given inner join stored_titles on search_form(given.title) = stored_titles.form
        union all
        select
            given.title,
            games.game_key,
            3 as tier
        from given
        inner join games on 'steam:' || replace(given.title, 'steam:', '') = games.steam_id
    ),

    best as materialized (
        select
            matches.title,
            games.game_key,
            games.game_id,
            games.name
        from matches
        inner join games on matches.game_key = games.game_key
        qualify row_number() over (
            partition by matches.title
            order by
                matches.tier asc, games.name = matches.title desc, games.is_game desc,
                games.likes desc, games.game_id asc
        ) = 1
    ),

    unknown as (
        select
            given.title,
            arg_max(games.name, nearness(given.title, games.name, games.likes)) as near
        from given
        anti join best on given.title = best.title
        left join games on true
        group by given.title
    )

    select
        title,
        game_key,
        game_id,
        name
    from best
    union all by name
    select title from unknown
    where not_found('game', title, near);

comment on table stored_titles is 'A game, as the macros look it up.';
comment on column stored_titles.form is 'The search_form of its name.';
comment on column stored_titles.edition_key is 'Editions of one game share this number.';
comment on macro table find_games is -- noqa: PRS
'The game that each title or id means. Of games with one name, the most liked.';
