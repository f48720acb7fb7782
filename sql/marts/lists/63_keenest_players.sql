-- One row is a player in the `top_share` of those `among` whose likes lean most to the given tags.
-- That is the score for each like, or the largest libraries would be every audience; ten more
-- likes are counted, or the smallest would. Answers choose no one, or they would only be echoed.
-- The linter takes a macro's parameters for columns.
-- noqa: disable=RF02,RF03
create or replace macro keenest_players(tag_names, top_share, among) as table
    with wanted as materialized (
        select list(found.tag_key) as tag_keys from find_tags(tag_names) as found
    ),

    eligible as materialized (
        select
            player_key,
            likes
        from players
        where list_contains(among, evidence)
    )

    select scored.player_key
    from score_players((select wanted.tag_keys from wanted)) as scored
    inner join eligible on scored.player_key = eligible.player_key
    where scored.tier = 1
    qualify
        row_number() over (order by scored.score / (eligible.likes + 10) desc, scored.player_key)
        <= ceil((select count(everyone.player_key) from eligible as everyone) * case
            when top_share > 0 and top_share <= 1 then top_share
            else error('Give top_share from 0 to 1.')
        end);

comment on macro table keenest_players is -- noqa: PRS
'The top_share whose likes lean most to these tags, among players with these kinds of evidence.';
