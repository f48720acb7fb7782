-- One row is a model's latest nDCG@20 in a protocol and setting, at the horizon nearest 30 days.
select
    protocol,
    horizon_days,
    setting,
    setting_name,
    model,
    value,
    ci_low,
    ci_high,
    lift_low,
    lift_high,
    players,
    run_date,
    players = max(players) over (partition by protocol, horizon_days, setting) as has_everyone
from leaderboard
where metric = 'ndcg@20'
qualify rank() over (partition by protocol order by abs(horizon_days - 30), horizon_days) = 1
order by protocol asc, setting asc, rank asc;
