-- No rows: a macro adds this to its result, to fail where the data cannot answer it. An error
-- inside a join would not do, since DuckDB skips a join when one side is empty.
-- The linter takes a macro's parameters for columns.
-- noqa: disable=RF02,RF03
create or replace macro require_data(kinds) as table
    select 1 as unused
    where
        case
            when list_contains(kinds, 'survey') and not exists (from stored_question_weights)
                then error('There are no answers from players who like a game: import a survey.')
            when list_contains(kinds, 'tags') and not exists (from stored_tag_inverse)
                then error('There are no tags on games that someone likes: import games with tags.')
            else false
        end;

comment on macro table require_data is -- noqa: PRS
'No rows, or an error if the data has no survey or no tags.';
