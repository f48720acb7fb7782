-- One row is a player who may like a game with the given tags. Tier 1 is scored from likes, by the
-- tags model and, if the game exists, by the weights between games. The two add up: alone, the
-- weights say little about a game with few fans. Tier 2 is the others, scored from their answers.
-- The linter takes a macro's parameters for columns.
-- noqa: disable=RF02,RF03
create or replace macro score_players(tag_keys, target_key := null) as table
    with parts as (
        select
            game_key,
            score
        from score_games_by_tags(tag_keys)
        union all
        select
            liked_key as game_key,
            weight as score
        from stored_game_weights
        where game_key = target_key
    ),

    terms as (
        select
            game_key,
            sum(score) as score
        from parts
        group by game_key
    ),

    from_likes as materialized (
        select
            stored.player_key,
            sum(terms.score)::float as score,
            arg_max(terms.game_key, terms.score) as game_key
        from stored_libraries as stored
        inner join terms on stored.game_key = terms.game_key
        where stored.status = 'liked'
        group by stored.player_key
        having sum(terms.score) > 0
    ),

    strengths as (
        select
            questions.question_key,
            questions.question,
            questions.mean_answer,
            sum(tag_questions.strength) as strength
        from tag_questions
        inner join tags on tag_questions.tag = tags.tag
        inner join questions on tag_questions.question = questions.question
        where tags.tag_key in (select unnest(tag_keys))
        group by questions.question_key, questions.question, questions.mean_answer
    ),

    answered as (
        select
            stored.player_key,
            strengths.question,
            (stored.answer - strengths.mean_answer) * strengths.strength as term
        from stored_answers as stored
        inner join strengths on stored.question_key = strengths.question_key
        anti join from_likes on stored.player_key = from_likes.player_key
    )

    select
        from_likes.player_key,
        1 as tier,
        from_likes.score,
        case
            when target_key is null then 'tags'
            else (select weighed.model from stored_weights_model as weighed) || ' + tags'
        end as model,
        games.name as because_of
    from from_likes
    inner join games on from_likes.game_key = games.game_key
    union all
    select
        player_key,
        2 as tier,
        sum(term)::float as score,
        'tags-x-questions' as model,
        arg_max(question, term) as because_of
    from answered
    group by player_key
    having sum(term) > 0;

comment on macro table score_players is -- noqa: PRS
'The players who may like a game with these tags, by their likes or else their answers.';
