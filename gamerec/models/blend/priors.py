"""Every signal of each setting, with its weight where there is too little data to learn one."""

_PLAYER = {"library": 0.0, "hours": 0.0, "activity": 0.0, "mainstream": 0.0}
_CONTENT = {
    "tags": 0.2,
    "genres": 0.1,
    "categories": 0.1,
    "developers": 0.1,
    "publishers": 0.1,
    "series": 0.0,
    "title": 0.2,
    "text": 0.2,
    "era": 0.1,
    "resemblance": 0.0,
    "style": 0.1,
    "loyal_style": 0.2,
    "any_series": 0.5,
    "any_developers": 0.2,
}
_LINKS = {
    "links": 0.6,
    "mean_links": 0.1,
    "played_links": 0.0,
    "shared_fans": 0.2,
    "sure_step": 0.0,
    "sure_step_back": 0.0,
    "popularity_gap": 0.0,
    "affinity": 0.0,
    "appeal": 0.0,
    "saturation": 0.0,
    "developers_games": 0.0,
    "publishers_games": 0.0,
    "publishers_record": 0.0,
}
TRENDS = {
    "trend_7": 0.0,
    "trend_30": 0.2,
    "trend_120": 0.0,
    "pace_6": 0.0,
    "pace_20": 0.0,
    "pace_60": 0.0,
    "pace_240": 0.0,
    "steady_trend": 0.1,
    "regulars_trend": 0.1,
    "first_like": 0.0,
    "launch": 0.5,
    "just_out": 0.0,
    "youth": 0.0,
    "momentum": 0.0,
    "takeoff": 0.0,
}
CROWD = {*TRENDS, "popularity", "collectors"}  # how much a game is liked, by anyone
_LIKED_GAME = TRENDS | {
    "popularity": 0.3,
    "collectors": 0.0,
    "respondents": 0.0,
    "fan_libraries": 0.0,
    "fan_hours": 0.0,
    "unplayed_share": 0.0,
    "disliked_share": -0.5,
    "approval": 0.5,
    "age": 0.0,
    "tag_count": 0.0,
    "series_games": 0.0,
    "price": 0.0,
    "answers": 0.5,
    "unplayed_links": 0.1,
    "disliked_links": -0.1,
    "wished_links": 0.2,
    "wished": 2.0,
}
_NEW_GAME = {
    "expected_popularity": 0.0,
    "expected_reach": 0.0,
    "expected_respondents": 0.0,
    "developers_record": 0.1,
    "publishers_record": 0.1,
    "series_record": 0.1,
    "developers_games": 0.0,
    "unplayed_share": -1.5,  # owned, and played by no one
    "reviews": 0.5,
    "approval": 0.5,
    "expected_answers": 0.5,
    "wished": 2.0,
}

PRIORS = {
    1: _LIKED_GAME | _PLAYER | _CONTENT | _LINKS,
    2: _NEW_GAME | _PLAYER | _CONTENT | {"taste": 1.0, "affinity": 0.1},
    3: _LIKED_GAME | {"popularity": 0.8, "expected_answers": 0.5},
    4: _NEW_GAME | {"expected_popularity": 0.3, "expected_reach": 0.8, "expected_answers": 1.0},
}
# Where setting 1 is learned from cut-offs, the blender starts from the affinity's own formula:
# how popular the game is now, times how well it suits the player.
DATED_START = (
    PRIORS[1]
    | dict.fromkeys([*CROWD, *_CONTENT, *_LINKS], 0.0)
    | {"pace_20": 0.3, "pace_60": 0.2, "steady_trend": 0.2, "regulars_trend": 0.15}
    | {"affinity": 0.6, "resemblance": 0.6, "links": 0.25}
)
