"""Learns a blender for each setting, and keeps it only if no other does better on held-out data."""

import numpy as np

from gamerec.data import Dataset, Floats
from gamerec.evaluation.metrics import K, list_ndcg
from gamerec.evaluation.splits import sample_players
from gamerec.models.base import Trial, Tuning
from gamerec.models.blend.blender import Blender
from gamerec.models.blend.config import BlendConfig
from gamerec.models.blend.learning import Restraint, learn
from gamerec.models.blend.lessons import Lesson, lessons
from gamerec.models.blend.priors import DATED_START, PRIORS, TRENDS
from gamerec.models.blend.rehearsals import SEED
from gamerec.ranking.kernels import in_blocks
from gamerec.ranking.result import NOTHING

SAMPLE_LIKES = 1_000_000
TOO_FEW_PLAYERS = 50
# Outside setting 1, most signals are the same for all players, so a few hit games are all the
# evidence that there is, however many players like them.
RESTRAINTS = {
    1: Restraint(pull=0.002, decay=0.0005, epochs=9),
    2: Restraint(pull=0.1, decay=0.01, epochs=3),
    3: Restraint(pull=0.03, decay=0.02, epochs=3),
    4: Restraint(pull=0.1, decay=0.05, epochs=3),
}
# The same holds for trends: a few launches and sales are all that they are learned from.
DATED_RESTRAINT = Restraint(pull=0.1, decay=0.003, epochs=4, rate=0.005, dropout=0.1)


def tune(data: Dataset, config: BlendConfig, previous: BlendConfig | None) -> Tuning[BlendConfig]:
    share = SAMPLE_LIKES / max(data.players.likes.nnz, 1)
    sample = sample_players(data, int(share * len(data.players)) + 1, SEED)
    old = previous.blenders if previous else {}
    blenders = {setting: Blender.prior(setting) for setting in PRIORS} | old | config.blenders
    trials = []
    for setting, lesson in lessons(sample, config, config.depth(data.players.likes.nnz)):
        if len(lesson.games) < TOO_FEW_PLAYERS:
            continue
        rivals = {"prior": Blender.prior(setting)}
        if setting in old:
            rivals["previous"] = old[setting]
        start, restraint = PRIORS[setting], RESTRAINTS[setting]
        if lesson.is_dated and setting == 1:
            start, restraint = DATED_START, DATED_RESTRAINT
        elif np.isnan(data.players.like_age).all():
            # Weights that were learned without trends already give popularity its due.
            start = {name: weight * (name not in TRENDS) for name, weight in start.items()}
        learned, held_out = learn(lesson, Blender(weights=start), restraint)
        results = {"learned": _ndcg(held_out, lesson)}
        results |= {name: judge(rival, lesson, setting) for name, rival in rivals.items()}
        best = max(results, key=lambda name: results[name])  # a tie goes to the first
        blenders[setting] = rivals.get(best, learned)
        del lesson  # before the next is made
        trials += [Trial({"setting": setting, "weights": name}, x) for name, x in results.items()]
    return Tuning(config.model_copy(update={"blenders": blenders}), trials)


def judge(blender: Blender, lesson: Lesson, setting: int) -> float:
    columns = [list(PRIORS[setting]).index(name) for name in blender.names]
    blocks = in_blocks(lambda a, b: blender(lesson.signals[a:b, columns]), len(lesson.games))
    return _ndcg(np.vstack(blocks), lesson)


def _ndcg(scores: Floats, lesson: Lesson) -> float:
    costs = np.where(lesson.games == NOTHING, np.inf, -scores)
    best = np.argsort(costs, axis=1)[:, :K]
    return float(list_ndcg(np.take_along_axis(lesson.games, best, axis=1), lesson.targets).mean())
