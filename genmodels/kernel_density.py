"""Put a small Gaussian on every example, and average them: p(x) = (1/N) Σ_n N(x | x_n, h² I)."""

import math

import numpy as np

from ._support import checks
from ._support.arrays import Array, Generator
from ._support.estimator import Family
from .special import logsumexp

PAIRS = 2**15  # distances held at once, however many points there are


class KernelDensity(Family):
    """`bandwidth` is h, in the units of the data. It is the same for every feature."""

    def __init__(self, bandwidth: float = 1.0) -> None:
        self.bandwidth = bandwidth

    def _check_options(self) -> None:
        if not checks.in_range(self.bandwidth, "bandwidth"):
            raise ValueError("bandwidth must be above 0. Try the spread of the data, or less.")

    def _fit(self, X: Array) -> None:
        self.points_, self._h = np.array(X, order="F"), float(self.bandwidth)

    def _logpdf(self, X: Array) -> Array:
        (N, d), log_sums = self.points_.shape, np.full(len(X), -np.inf)
        for start in range(0, N, PAIRS):
            points = self.points_[start : start + PAIRS]
            for at in range(0, len(X), step := PAIRS // len(points)):
                rows = slice(at, at + step)
                exponents = -0.5 * self._squared_distances(X[rows], points)
                log_sums[rows] = np.logaddexp(log_sums[rows], logsumexp(exponents))
        log_sums -= math.log(N) + d * math.log(self._h * math.sqrt(2 * math.pi))
        return log_sums

    def _squared_distances(self, X: Array, points: Array) -> Array:
        """|x − x_n|² / h², for each pair. Expanding the square would lose digits."""
        total, z = np.zeros((2, len(X), len(points)))
        for x, column in zip(X.T, points.T, strict=True):
            np.subtract(x[:, None], column, out=z)
            z *= 1 / self._h
            total += np.square(z, out=z)
        return total

    def _sample(self, n: int, rng: Generator) -> Array:
        centres = self.points_[rng.integers(len(self.points_), size=n)]
        x: Array = centres + self._h * rng.standard_normal(centres.shape)
        return x
