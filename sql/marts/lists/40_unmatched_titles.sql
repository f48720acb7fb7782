-- One row is a title that matches no game of the catalogue, or none surely.
create or replace table unmatched_titles as
select
    name as title,
    sum(uses)::bigint as players,
    candidate_id,
    candidate_name
from title_matches
where status in ('unmatched', 'doubtful')
group by name, candidate_id, candidate_name
order by players desc, title asc;

comment on table unmatched_titles is
'A title that was not matched to the catalogue, and so counts as a game of its own.';
comment on column unmatched_titles.title is 'As it was given.';
comment on column unmatched_titles.players is
'How many rows use it: one a player, and more where their rows are dated or have changed.';
comment on column unmatched_titles.candidate_id is 'The game that it may mean, if one came close.';
comment on column unmatched_titles.candidate_name is 'That game''s name.';
