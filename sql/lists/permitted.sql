-- One row of work.rule_games is an entry of the store's `rules` with a game that it names, or
-- with NULL if it names none. A game is named by any of its ids, or by its title.
create or replace table work.rule_games as
with names as (
    select
        game_key,
        unnest([game_id, steam_id, substr(steam_id, length('steam:') + 1)]) as id
    from work.games
    union
    select
        games.game_key,
        game_links.given_id as id
    from work.game_links
    inner join work.games on game_links.published_id = games.game_id
),

by_id as (
    select
        rules.*,
        names.game_key
    from rules
    inner join names on trim(rules.value) = names.id
    inner join work.games on names.game_key = games.game_key
    where rules.setting != 'blocked_tags'
    -- A bare number is the user's own id before it is an appid.
    qualify
        (names.id = games.game_id) = bool_or(names.id = games.game_id) over (partition by names.id)
),

by_title as (
    select
        rules.*,
        games.game_key
    from rules
    inner join work.games on label_form(rules.value) = label_form(games.name)
    where rules.setting != 'blocked_tags' and rules.value not in (select by_id.value from by_id)
),

by_tag as (
    select
        rules.*,
        game_labels.game_key
    from rules
    inner join work.labels on label_form(rules.value) = labels.form
    inner join work.game_labels
        on labels.kind = game_labels.kind and labels.label_key = game_labels.label_key
    where rules.setting = 'blocked_tags' and labels.kind in ('tags', 'genres', 'categories')
),

named as (
    select * from by_id
    union all
    select * from by_title
    union all
    select * from by_tag
)

select
    rules.setting,
    rules.value,
    named.game_key
from rules
left join named on rules.setting = named.setting and rules.value = named.value;

-- One row is a game, in order.
with signs as (
    select
        games.game_key,
        games.type is not null as has_type,
        games.game_key in (
            select interactions.game_key from work.interactions
            where interactions.state = 'liked'
        ) as is_liked,
        -- Beside a catalogue, a game outside it may be a mistyped title.
        not games.is_catalogued and bool_or(games.is_catalogued) over () as is_unlisted,
        -- IGDB lists the games of every console and decade, whether or not they are sold.
        starts_with(games.game_id, 'igdb:') and not getvariable('has_allow_list') as is_elsewhere,
        regexp_matches(
            lower(games.name),
            '[ (](season pass|bundle|dlc|demo|beta|soundtrack|sdk|(dedicated|test) server'
            || '|(map|expansion|content|skin|- .*) pack)\)?$'
        ) as has_extras_name
    from work.games
),

-- Stores call many packs and passes games, so it takes a fan as well to overrule such a name.
strays as (
    select game_key
    from signs
    where
        ((is_unlisted or is_elsewhere) and not is_liked)
        or (has_extras_name and not (has_type and is_liked))
)

select
    not coalesce(bool_or(rule_games.setting != 'allowed_games'), false)
    and games.game_key not in (select strays.game_key from strays)
    and (not getvariable('has_allow_list') or count(rule_games.setting) > 0) as is_permitted
from work.games
left join work.rule_games on games.game_key = rule_games.game_key
group by games.game_key
order by games.game_key;
