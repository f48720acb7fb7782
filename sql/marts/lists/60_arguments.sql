-- No rows: how the macros read what a user typed, and say what is wrong with it.
create or replace macro search_form(typed) as
nullif(regexp_replace(lower(strip_accents(typed)), '[^\p{L}\p{M}\p{N}]+', '', 'g'), '');

create or replace macro as_list(typed) as
coalesce(try_cast(typed as varchar[]), [typed::varchar]);

-- "Skyrim" is spelt more like "SkyTime", but is part of "The Elder Scrolls V: Skyrim".
create or replace macro nearness(typed, candidate, fame) as
case
    when contains(search_form(candidate), search_form(typed)) then 2 + fame
    else jaro_winkler_similarity(lower(typed), lower(candidate))
end;

create or replace macro not_found(noun, typed, nearest) as
error(concat(
    'There is no ', noun, ' "', typed, '": ',
    coalesce('did you mean "' || nearest || '"?', 'import some, and refresh.')
));

comment on macro search_form is -- noqa: PRS
'A name without its case, accents, spaces and punctuation.';
comment on macro as_list is 'A list of texts, from a list or from one text.'; -- noqa: PRS
comment on macro nearness is -- noqa: PRS
'How likely a name is to be the one that was meant.';
comment on macro not_found is 'The error for a name that is not in the data.'; -- noqa: PRS
