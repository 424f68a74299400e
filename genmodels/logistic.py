"""Logistic regression: LDA's form for p(C_k | x), fitted to the labels directly."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ._support import checks, newton
from ._support.arrays import EPS, Array
from ._support.estimator import all_or_nothing
from ._support.matrices import linear_scores
from .boundary import Boundary
from .classifier import Classifier
from .special import log_softmax, softmax

MOMENTUM = 0.9
BLOCK = 64  # rows. A browser's numpy multiplies five times faster if they fit the cache.


class LogisticRegression(Classifier):
    """p(C_k | x) = softmax_k(w_kᵀx + w_k0), by Newton's method.

    Minimises −Σ_n ln p(y_n | x_n) + (penalty / 2) |w|², where for two classes w = w_1 − w_2,
    and for more |w|² = 2 Σ_k |w_k|². The penalty applies to features scaled to variance 1,
    so units do not matter. With penalty=0, separable classes are an error.
    """

    def __init__(self, penalty: float = 0.0) -> None:
        self.penalty = penalty

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from X, (n, d), and labels y, (n,). A fit that fails changes nothing."""
        rows = self._training_rows(X)
        self.classes_, codes = checks.classes(y, len(rows))
        self._minimise(rows, codes)
        return self

    def _check_options(self) -> None:
        checks.in_range(self.penalty, "penalty")

    def _minimise(self, X: Array, codes: Array) -> None:
        penalty, K = self.penalty, len(self.classes_)
        self._centre, self._scale = _centre_and_scale(np.asfortranarray(X))
        Z = self._design(X)
        rounding = np.max(2 * EPS * (np.abs(self._centre) / self._scale + 1))
        if not penalty and np.linalg.matrix_rank(Z, rtol=max(1e-7, rounding / 2)) < Z.shape[1]:
            raise ValueError(
                "The weights are not unique: a column is constant or a combination of others, "
                "or there are too few rows. Drop such columns, or set penalty=1."
            )
        # Only differences between classes matter, so the last class's weights stay at zero.
        ridge = np.kron(2 * (np.eye(K - 1) - 1 / K), np.diag([0] + [penalty] * X.shape[1]))
        target = codes == np.arange(K)[:, None]
        is_large = len(ridge) > 100 and len(Z) > 4 * len(ridge)

        def evaluate(w: Array) -> tuple[float, Array]:
            log_p = log_softmax(np.vstack([w.reshape(K - 1, -1) @ Z.T, np.zeros(len(Z))]), axis=0)
            return w @ ridge @ w / 2 - np.vdot(target, log_p), np.exp(log_p[:-1])

        w = np.zeros(len(ridge))
        loss, p = evaluate(w)
        for _ in range(100):
            gradient = ((p - target[:-1]) @ Z).ravel() + ridge @ w
            step = None
            if penalty and is_large:
                step = newton.by_conjugate_gradients(Z, p, ridge, gradient)
            if step is None:
                hessian = ridge + newton.hessian(Z, p)
                if not penalty and np.linalg.eigvalsh(hessian)[0] < 1e-14 * len(Z):
                    break  # the loss has gone flat: the weights are running off to infinity
                step = np.linalg.solve(hessian, gradient)
            if np.abs(step.reshape(K - 1, -1) @ Z.T).max() < 1e-6:
                self._weights = np.r_[(w - step).reshape(K - 1, -1), np.zeros((1, Z.shape[1]))]
                return
            while (trial := evaluate(w - step))[0] > loss * (1 + 1e-12):
                step /= 2
            w, (loss, p) = w - step, trial
        raise ValueError(
            "The weights do not settle: the classes are separable or nearly so, or one value "
            f"is extremely far from the rest. Set penalty={max(1, 10 * penalty):g}."
        )

    def _design(self, X: Array) -> Array:
        design = np.ones((len(X), X.shape[1] + 1), order="F")
        design[:, 1:] = X
        design[:, 1:] -= self._centre
        design[:, 1:] /= self._scale
        return design

    def _scores(self, X: Array) -> Array:
        w, w0 = self._weights[:, 1:] / self._scale, self._weights[:, :1]
        return checks.reliable(*linear_scores(w, w0, X, self._centre))

    def boundary(self, i: int = 0, j: int = 1) -> Boundary:
        """ln p(C_i | x) − ln p(C_j | x) = wᵀx + w0, in the units of the data."""
        self._require_fitted()
        checks.pair(i, j, len(self.classes_))
        difference = self._weights[i] - self._weights[j]
        w = difference[1:] / self._scale
        return Boundary._linear(w, difference[0] - w @ self._centre)


def descended(
    W: Array, X: Array, codes: Array, rate: float, steps: int, penalty: float = 0
) -> Array:
    """A softmax layer's weights, (d, K), after gradient descent with momentum from W.

    The loss is the mean cross-entropy of softmax(X W), plus (penalty / 2) |W|². Newton's method
    needs fewer steps, but its matrix is too large when there are hundreds of features.
    """
    targets, velocity = np.eye(W.shape[1])[codes], np.zeros_like(W)
    blocks = [slice(start, start + BLOCK) for start in range(0, len(X), BLOCK)]
    for _ in range(steps):
        residuals = (softmax(X @ W) - targets).astype(X.dtype)
        gradient = sum(X[rows].T @ residuals[rows] for rows in blocks) / len(X) + penalty * W
        velocity = MOMENTUM * velocity - rate * gradient
        W = W + velocity
    return W


def _centre_and_scale(X: Array) -> tuple[Array, Array]:
    """Each column's mean and spread. One that varies by rounding alone is scaled away to 0."""
    centre = X[0] + (X - X[0]).mean(axis=0)
    largest = np.abs(X - centre).max(axis=0)  # squaring the raw values could overflow
    spread = largest * ((X - centre) / np.where(largest > 0, largest, 1)).std(axis=0)
    return centre, np.where(spread > 2 * EPS * np.abs(centre), spread, np.inf)
