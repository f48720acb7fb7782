-- One row of work.game_labels is a tag, genre, category, studio or franchise on a game: a cell of
-- the tag matrix, or of one like it. Every source's tags count, each scaled to its heaviest.
-- `is_later` marks tags that were first seen after `day`.
create or replace temp table given_labels as
with tag_lists as (
    select
        games.game_key,
        not bool_or(game_facts.is_timely) as is_later,
        arg_max(game_facts.tags, game_facts.precedence) as tags,
        arg_max_null(game_facts.tag_weights, game_facts.precedence) as weights
    from game_facts
    inner join work.games on game_facts.game_id = games.game_id
    where game_facts.tags is not null
    group by games.game_key, game_facts.source
    qualify is_later = min(is_later) over (partition by games.game_key)
),

-- Imports have already dropped blanks and repeats from these lists.
orders as (
    select
        *,
        list_transform(tags, lambda tag: lower(tag)) as lowered,
        tags = list_sort(tags) or lowered = list_sort(lowered) as is_sorted
    from tag_lists
),

-- Stores list the most-voted tag first, so a list's order stands in for weights that it lacks.
tags as (
    select
        game_key,
        is_later,
        unnest(tags) as label,
        coalesce(
            unnest(weights) / nullif(list_max(weights), 0),
            if(weights is null and not is_sorted, 10 / (9 + generate_subscripts(tags, 1)), 1)
        ) as weight
    from orders
),

other_lists as (
    unpivot (
        select
            game_key,
            genres,
            categories,
            developers,
            publishers,
            franchises
        from work.games
    ) on columns(* exclude (game_key)) into name kind value labels
)

select
    'tags' as kind,
    game_key,
    label,
    greatest(weight, 0.01)::float as weight,
    is_later
from tags
union all
select
    kind,
    game_key,
    unnest(labels) as label,
    1::float as weight,
    false as is_later
from other_lists;

create or replace temp table spellings as
select
    kind,
    label,
    label_form(label) as form,
    count(*) as uses
from given_labels
group by kind, label;

-- One row of work.labels is a column of its kind's matrix, in its commonest spelling.
create or replace table work.labels as
select
    kind,
    (row_number() over (partition by kind order by form) - 1)::integer as label_key,
    trim(arg_max(label, (uses, label))) as label,
    form
from spellings
where form != ''
group by kind, form
order by kind, label_key;

create or replace table work.game_labels as
select
    labels.kind,
    given_labels.game_key,
    labels.label_key,
    max(given_labels.weight) as weight,
    bool_or(given_labels.is_later) as is_later
from given_labels
inner join spellings on given_labels.kind = spellings.kind and given_labels.label = spellings.label
inner join work.labels on spellings.kind = labels.kind and spellings.form = labels.form
group by all;

drop table given_labels;
