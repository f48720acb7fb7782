"""Gradient descent by Adam (Kingma and Ba, 2015), at a rate that falls to zero."""

import numpy as np

from gamerec.data import Floats


class Adam:
    """Moves `values` in place. A gradient well under `damping` moves them in proportion."""

    def __init__(self, values: Floats, rate: float, steps: int, damping: float = 1e-7) -> None:
        self.values, self.rate, self.steps, self.damping = values, rate, steps, damping
        self.mean, self.square, self.taken = np.zeros_like(values), np.zeros_like(values), 0

    def step(self, gradient: Floats) -> None:
        rate = self.rate * (1 - self.taken / self.steps)
        self.taken += 1
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.01 * (gradient**2 - self.square)
        scale = np.sqrt(self.square / (1 - 0.99**self.taken)) + self.damping
        self.values -= rate * self.mean / scale
