-- One row is a tag that a user typed, with its key.
-- The linter takes a macro's parameters for columns.
-- noqa: disable=RF02,RF03
create or replace macro find_tags(tag_names) as table
    with given as (
        select distinct unnest(as_list(tag_names)) as typed
    ),

    best as materialized (
        select
            given.typed,
            arg_max(tags.tag_key, (lower(tags.tag) = lower(given.typed), tags.games)) as tag_key
        from given
        inner join tags
            on search_form(given.typed) = search_form(tags.tag) or given.typed = tags.tag
        group by given.typed
    ),

    unknown as (
        select
            given.typed,
            arg_max(tags.tag, nearness(given.typed, tags.tag, tags.games)) as near
        from given
        anti join best on given.typed = best.typed
        left join tags on true
        group by given.typed
    )

    select distinct tag_key from best
    union all
    select null as tag_key from unknown
    where not_found('tag', typed, near);

comment on macro table find_tags is -- noqa: PRS
'The tag_key of each tag.';
