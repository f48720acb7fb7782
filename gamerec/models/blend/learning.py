"""Learns a blender from a lesson, by making the liked games of each shortlist the likeliest.

Four small blenders each leave out a quarter of the players, and the result is their mean. That is
steadier than one large blender, and every player is held out from one of them, to judge it by.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gamerec.data import Doubles, Floats
from gamerec.evaluation.metrics import K
from gamerec.models.blend.adam import Adam
from gamerec.models.blend.blender import Blender, Unit
from gamerec.models.blend.lessons import Lesson
from gamerec.models.blend.priors import CROWD
from gamerec.ranking.kernels import in_blocks
from gamerec.ranking.result import NOTHING

MEMBERS = 4
UNITS = 12  # in each
BATCH = 48  # players
STEPS = (60, 1200)  # at least and at most
# Softmax is blind to a player's overall level. This holds it, so that scores can be compared.
LEVELLING = 0.01


@dataclass(frozen=True)
class Restraint:
    pull: float  # of the direct weights towards the prior
    decay: float  # of the network towards nothing
    epochs: int
    rate: float = 0.02
    dropout: float = 0  # the share of signals, outside CROWD, that are hidden at each step


def learn(lesson: Lesson, prior: Blender, restraint: Restraint) -> tuple[Blender, Floats]:
    """The blender, and each player's scores from the member that did not learn from them."""
    is_listed = lesson.games != NOTHING
    some = slice(None, None, len(is_listed) // 500 + 1)
    pairs = lesson.signals[some].transpose(0, 2, 1)[is_listed[some]].astype(np.float64)
    means, spreads = pairs.mean(axis=0), pairs.std(axis=0).clip(0.1)
    # A signal that never varies cannot be learned, so it keeps its prior weight.
    varies = pairs.std(axis=0) > 1e-4
    scales, weights = varies / spreads, np.array(list(prior.weights.values()))

    # A hit counts as it does in nDCG: for less, the more games the player went on to like.
    ideal = np.cumsum(1 / np.log2(np.arange(K, dtype=np.float32) + 2))
    gains: Floats = lesson.hits.copy()
    gains /= ideal[np.diff(lesson.targets.indptr).clip(1, K) - 1, None]
    gains /= gains.sum(axis=1).mean()
    absent = np.where(is_listed, np.float32(0), np.float32(-1e4))
    quarter = np.arange(len(gains)) * MEMBERS // len(gains)
    held_out = np.empty_like(gains)
    # Hiding some of the trends would teach the blender to trust them all too little.
    dropouts = np.array([name not in CROWD for name in prior.names], np.float32) * restraint.dropout

    def train(member: int, _: int) -> _Network:
        network = _Network(weights * spreads, means, scales, dropouts, member)
        network.descend(np.flatnonzero(quarter != member), lesson.signals, gains, absent, restraint)
        own = slice(*np.searchsorted(quarter, [member, member + 1]))
        held_out[own] = network.forward(lesson.signals[own])[1]
        return network

    members = in_blocks(train, MEMBERS, 1)
    layers = np.array([member.layer for member in members]) * scales
    layers[:, 0, ~varies] = weights[~varies]
    biases = np.array([member.biases for member in members]) - layers @ means
    blender = Blender(
        weights=dict(zip(prior.weights, layers[:, 0].mean(axis=0).tolist(), strict=True)),
        offset=biases[:, 0].mean() - np.mean([member.level for member in members]),
        units=[
            Unit(weights=row.tolist(), bias=bias, output=float(output) / MEMBERS)
            for member, rows, own in zip(members, layers, biases, strict=True)
            for row, bias, output in zip(rows[1:], own[1:], member.outputs[1:], strict=True)
        ],
    )
    return blender, held_out


class _Network:
    """Row 0 of the layer is the direct weights. It has no bias, no bend, and an output of 1.

    The layer is for standardised signals. It is scaled in their place, as they are slow to copy.
    """

    def __init__(
        self, start: Doubles, means: Doubles, scales: Doubles, dropouts: Floats, seed: int
    ) -> None:
        self.dropouts = dropouts[:, None]
        self.start, self.means, self.scales = np.array([start, means, scales], np.float32)
        self.random, rows = np.random.default_rng(seed), 1 + UNITS
        self.parameters = np.zeros(rows * (len(start) + 2), np.float32)
        self.biases, self.outputs, flat = np.split(self.parameters, [rows, 2 * rows])
        self.layer = flat.reshape(rows, len(start))
        self.layer[:] = self.random.standard_normal(self.layer.shape)
        self.layer /= np.sqrt(np.count_nonzero(scales) + 1)
        self.layer[0], self.outputs[0] = start, 1
        self.level = 0.0  # the usual logarithm of the sum of a shortlist's exponentiated scores

    def forward(self, inputs: Floats) -> tuple[Floats, Floats]:
        layer = self.layer * self.scales
        hidden = layer @ inputs
        hidden += (self.biases - layer @ self.means)[:, None]
        np.maximum(hidden[:, 1:], 0, out=hidden[:, 1:])
        return hidden, self.outputs @ hidden

    def descend(
        self,
        rows: NDArray[np.intp],
        inputs: Floats,
        gains: Floats,
        absent: Floats,
        restraint: Restraint,
    ) -> None:
        steps = int(np.clip(restraint.epochs * len(rows) // BATCH, *STEPS))
        descent = Adam(self.parameters, restraint.rate, steps)
        for step, batch in enumerate(self.random.choice(rows, (steps, BATCH))):
            shown = self._thinned(inputs[batch])
            gradient, level = self._gradient(shown, gains[batch], absent[batch], restraint)
            self.level += (level - self.level) / min(step + 1, 20)
            descent.step(gradient)

    def _thinned(self, inputs: Floats) -> Floats:
        """Sets some signals to their means, so that no one of several alike is relied on."""
        if self.dropouts.any():
            is_kept = self.random.random((*inputs.shape[:2], 1)) >= self.dropouts
            factors = is_kept / (1 - self.dropouts)
            inputs *= factors
            inputs += (1 - factors) * self.means[:, None]
        return inputs

    def _gradient(
        self, inputs: Floats, gains: Floats, absent: Floats, restraint: Restraint
    ) -> tuple[Floats, float]:
        hidden, scores = self.forward(inputs)
        scores += absent
        highest = scores.max(axis=1, keepdims=True)
        chances = np.exp(scores - highest)
        totals = chances.sum(axis=1, keepdims=True)
        levels = highest + np.log(totals)
        amounts = gains.sum(axis=1, keepdims=True) + LEVELLING * (levels - levels.mean())
        errors = (chances * (amounts / totals) - gains) / BATCH

        back = (hidden > 0) * errors[:, None]
        back[:, 0] = errors
        totals = back.sum(axis=0).sum(axis=1)
        biases = totals * self.outputs + restraint.decay * self.biases
        outputs = (hidden @ errors[:, :, None]).sum(axis=(0, 2)) + restraint.decay * self.outputs
        biases[0] = outputs[0] = 0
        layer = (back @ inputs.transpose(0, 2, 1)).sum(axis=0) - np.outer(totals, self.means)
        layer *= np.outer(self.outputs, self.scales)
        layer[0] += restraint.pull * (self.layer[0] - self.start)
        layer[1:] += restraint.decay * self.layer[1:]
        return np.concatenate([biases, outputs, layer.ravel()]), float(levels.mean())
