"""Lecture 16's exercises."""

from typing import Any

import numpy as np

from ..._support.arrays import Array
from ...discriminant import LDA
from ...exercises import choice, coding, derivation, number, search

number(
    "numbers-to-keep",
    20 * 384 + 384 * 385 // 2 + 20,
    mistakes={
        "The scatter is symmetric, so keep each pair of features once.": 20 * 384 + 384**2 + 20,
        "You left out the 20 counts, which give the priors and N.": 20 * 384 + 384 * 385 // 2,
        "LDA needs only the sum of the scatters, and not one for each class.": 20
        * (384 + 384 * 385 // 2 + 1),
    },
    hints=["A mean has 384 numbers.", "The one scatter has 384 × 385 / 2 different entries."],
    why="7,680 + 73,920 + 20 = 81,620, however many examples there were.",
)


def _squared_distances(x: Array, means: Array, matrix: Array) -> Any:
    return ((x - means) @ matrix * (x - means)).sum(axis=1)


@coding(
    "nearest-class",
    cases=[
        ([1.0, 2], [[0.0, 0], [4, 1]], [[2.0, 1], [1, 3]]),
        ([3.0, -1, 2], [[0.0, 0, 0], [1, 1, 1], [2, 0, 5]], [[2.0, 1, 0], [1, 3, 1], [0, 1, 4]]),
    ],
    mistakes={
        "That is the squared distance. Take its root.": lambda x, m, cov: oddness(x, m, cov) ** 2,
        "That is the Euclidean distance. Use Σ⁻¹.": lambda x, m, cov: oddness(x, m, np.eye(len(x))),
        "You multiplied by Σ, and not by its inverse.": lambda x, m, cov: (
            _squared_distances(x, m, cov).min() ** 0.5
        ),
        "That is the farthest class. Every text is far from some class.": lambda x, m, cov: (
            _squared_distances(x, m, np.linalg.inv(cov)).max() ** 0.5
        ),
    },
    hints=[
        "np.linalg.solve(cov, x - mean) is Σ⁻¹(x − μ).",
        "Find Δ² for each mean, and take the root of the least.",
    ],
    why="A text is a stranger only if it is far from every class, and so from the nearest.",
)
def oddness(x: Array, means: Array, cov: Array) -> Any:
    return np.sqrt(min((x - mean) @ np.linalg.solve(cov, x - mean) for mean in means))


@coding(
    "add-a-class",
    cases=[
        ([[2.0]], 4, [[1.0], [5.0]]),
        ([[2.0, 1], [1, 3]], 10, [[1.0, 2], [3, 1], [8, 6]]),
    ],
    mistakes={
        "You averaged the two covariances. Weight each by its number of rows.": lambda cov, N, X: (
            (cov + np.cov(X.T, bias=True)) / 2
        ),
        "You did not subtract the new class's mean.": lambda cov, N, X: (
            (N * cov + X.T @ X) / (N + len(X))
        ),
        "np.cov divides by n − 1 unless you pass bias=True.": lambda cov, N, X: (
            (N * cov + len(X) * np.cov(X.T)) / (N + len(X))
        ),
    },
    hints=[
        "N × cov is the old scatter.",
        "Add the new class's scatter, and divide by the new total.",
    ],
    why="Scatters add, so the old rows are never needed again.",
)
def with_new_class(cov: Array, N: int, X: Array) -> Any:
    deviations = X - X.mean(axis=0)
    return (N * cov + deviations.T @ deviations) / (N + len(X))


@search(
    "unseen-direction",
    example=[1, 1, 12],
    hints=[
        "In which direction do the means not differ?",
        "The posterior depends on x₁ + x₂ alone.",
    ],
    why="Moving in any direction with the same x₁ + x₂ adds the same amount to both squared distances.",
)
def _unseen_direction(x: Array) -> str | None:
    model = LDA.from_params([[1, 1, 0], [-1, -1, 0]], np.eye(3))
    p, typical = model.predict_proba([x, model.means_[0]])[:, 0]
    distance = np.linalg.norm(x - model.means_, axis=1).min()
    if abs(p - typical) > 0.001:
        return f"Its posterior is {p:.3f}, and that at μ₁ is {typical:.3f}."
    return None if distance >= 10 else f"It is only {distance:.1f} from the nearest mean."


choice(
    "order-of-arrival",
    "LDA is fitted to embeddings from a frozen network. Twenty classes arrive one at a time. If they arrive in the reverse order, how does the final LDA differ?",
    {
        "It favours the classes that came last.": "That is what a softmax layer does. LDA changes no mean once it is stored.",
        "It has the same means, and another covariance.": "The covariance is the sum of the scatters over N, and a sum has no order.",
        "It does not differ.": "Each class gives a count, a mean and a scatter, whenever it comes.",
    },
    right="c",
    hint="Write down what LDA stores, and how each part is updated.",
)


derivation(
    "one-more-example",
    r"A class has $N$ examples, the mean $\mu$ and the scatter $S$. One more example $x$ moves the mean to $m$, and this is the new scatter. Write it with $S$, $N$ and $\delta$ alone.",
    symbols={"x mu": "vector", "S": "symmetric", "N": "count"},
    given={"m": "(N mu + x) / (N + 1)", "delta": "x - mu"},
    start="S + N (mu - m)(mu - m)' + (x - m)(x - m)'",
    steps="""
        = S + N delta delta' / (N + 1)^2 + N^2 delta delta' / (N + 1)^2  # m = mu + delta / (N + 1)
        = S + N / (N + 1) delta delta'
    """,
    goal=["m does not appear", "x does not appear", "mu does not appear"],
    hints=[
        "First show that m = μ + δ / (N + 1).",
        "So μ − m = −δ / (N + 1), and x − m = N δ / (N + 1).",
    ],
    why="The update needs none of the old examples. So LDA can learn from a stream, one example at a time.",
)
