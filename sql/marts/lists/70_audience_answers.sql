-- One row is a question, with how the audience for some tags answered it. The audience is chosen
-- among respondents, who may be few of all the players.
-- The linter takes a macro's parameters for columns, and does not know `by name`.
-- noqa: disable=RF02,RF03,AM07
create or replace macro audience_answers(tag_names, top_share := 0.1) as table
    with audience as (
        select likely.player_key
        from keenest_players(tag_names, top_share, ['likes and answers']) as likely
    )

    select
        questions.question,
        count(*) as respondents,
        avg(stored.answer) as audience_mean,
        questions.mean_answer as overall_mean,
        avg(stored.answer) - questions.mean_answer as difference
    from stored_answers as stored
    semi join audience on stored.player_key = audience.player_key
    inner join questions on stored.question_key = questions.question_key
    group by questions.question, questions.mean_answer
    union all by name
    select null as question from require_data(['survey', 'tags'])
    order by difference desc, question asc;

comment on macro table audience_answers is -- noqa: PRS
'How the keenest top_share of respondents for these tags answered, beside all respondents.';
