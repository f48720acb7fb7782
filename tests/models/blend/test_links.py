import numpy as np

from gamerec.models.blend.config import InnerEaseConfig
from gamerec.models.blend.content import Content
from gamerec.models.blend.links import MADE_UP_FANS, guided_ease
from tests.datasets import tasteful


def test_guided_ease_is_ease_with_weighted_players_and_made_up_fans():
    data = tasteful(200, 330)  # more games than one block of the prior
    content, config = Content.of(data.games), InnerEaseConfig(neighbours=330)
    liked = np.flatnonzero(data.players.like_counts)
    likes = data.players.likes.toarray()[:, liked].astype(float)

    sizes = likes.sum(axis=1)
    worth = (sizes > 1) / np.sqrt(sizes.clip(1))
    worth *= sizes.sum() / (worth @ sizes)
    kinds = {kind: content.weighted({kind: 1}).toarray()[liked] for kind in MADE_UP_FANS}
    alike = sum(fans * kinds[kind] @ kinds[kind].T for kind, fans in MADE_UP_FANS.items())
    gram = (likes.T * worth) @ likes + alike**2 / alike.diagonal().mean()
    inverse = np.linalg.inv(gram + np.diag(config.ridge + likes.sum(axis=0)))
    expected = np.eye(len(liked)) - inverse / inverse.diagonal()

    weights = guided_ease(data, content, config).weights.toarray()
    np.testing.assert_allclose(weights[np.ix_(liked, liked)], expected, atol=1e-5)
