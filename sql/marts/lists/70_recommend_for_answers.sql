-- One row is a place on the list of someone who gave the answers in a map: popularity among
-- respondents, moved by how far each answer is from the mean.
-- The linter takes a macro's parameters for columns, and does not know `by name`.
-- noqa: disable=RF02,RF03,AM07
create or replace macro recommend_for_answers(answer_map, n := 20) as table
    with given as (
        select
            unnest(map_keys(answer_map))::varchar as typed,
            unnest(map_values(answer_map))::double as answer
    ),

    matched as (
        select
            given.typed,
            given.answer,
            arg_max(questions.question_key, (
                given.typed = questions.question,
                search_form(given.typed) = search_form(questions.question) is true,
                nearness(given.typed, questions.question, 0)
            )) as question_key
        from given
        left join questions on true
        group by given.typed, given.answer
    ),

    checked as materialized (
        select
            matched.question_key,
            avg(matched.answer) as answer
        from matched
        left join questions on matched.question_key = questions.question_key
        where
            case
                when (
                    matched.typed = questions.question
                    or search_form(matched.typed) = search_form(questions.question)
                ) is not true
                    then not_found('question', matched.typed, questions.question)
                when matched.answer not between -2 and 2
                    then error('Give the answer to "' || matched.typed || '" from -2 to 2.')
                else true
            end
        group by matched.question_key
    ),

    terms as (
        select
            stored.game_key,
            stored.question_key,
            stored.share,
            (checked.answer - stored.mean_answer) * stored.response as term
        from stored_question_weights as stored
        left join checked on stored.question_key = checked.question_key
    ),

    best as (
        select
            terms.game_key,
            (min(terms.share) + coalesce(sum(terms.term), 0))::float as score,
            arg_max(terms.question_key, terms.term) filter (terms.term > 0) as question_key
        from terms
        inner join games on terms.game_key = games.game_key
        where games.is_recommendable
        group by terms.game_key
        order by score desc, terms.game_key asc
        limit n
    )

    select
        row_number() over (order by best.score desc, best.game_key asc) as rank,
        games.game_id,
        games.name as game_name,
        best.score,
        'popularity + questions' as model,
        questions.question as because_of
    from best
    inner join games on best.game_key = games.game_key
    left join questions on best.question_key = questions.question_key
    union all by name
    select null as rank from require_data(['survey'])
    order by rank;

comment on macro table recommend_for_answers is -- noqa: PRS
'The best n games for someone with these answers, given as a map from question to -2..2.';
