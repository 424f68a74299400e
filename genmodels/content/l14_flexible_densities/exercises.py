"""Lecture 14's exercises."""

from typing import Any

import numpy as np

from ..._support.arrays import Array
from ...exercises import choice, coding, number, search
from ...families import KernelDensity
from ...gaussian import gaussian_logpdf
from ...special import logsumexp, softmax

number(
    "mixture-parameters",
    119,
    mistakes={
        "You left out the components' weights: each class has 3 that are free.": 113,
        "A class's 4 weights sum to 1, so only 3 are free.": 121,
        "You counted all 16 entries of Σ. It is symmetric, so 10 are free.": 167,
        "You left out the one free prior.": 118,
        "That is one class. There are two, and a prior.": 59,
    },
    hints=[
        "A component has a mean, and a symmetric 4 × 4 covariance.",
        "A class has 4 components and 3 free weights. Then add the prior.",
    ],
    why="2 × (4 × (4 + 10) + 3) + 1 = 119, where QDA has 29.",
)


def _logs(x: Array, means: Array, variances: Array) -> Any:
    return -0.5 * (np.log(2 * np.pi * variances) + (x[:, None] - means) ** 2 / variances)


@coding(
    "e-step",
    cases=[
        ([1.0], [0.3, 0.7], [0.0, 3.0], [1.0, 4.0]),
        ([-1.0, 2.0], [0.6, 0.4], [0.0, 1.0], [0.5, 2.0]),
        ([0.5, 300.0], [0.2, 0.3, 0.5], [-1.0, 0.0, 2.0], [1.0, 3.0, 2.0]),
    ],
    mistakes={
        "You left out the weights.": lambda x, w, m, v: softmax(_logs(x, m, v)),
        "You left out each component's 1/σ, the price of being wide.": lambda x, w, m, v: (
            responsibilities(x, w * np.sqrt(v), m, v)
        ),
        "You normalised over the points. Each point's shares must sum to 1.": lambda x, w, m, v: (
            softmax(_logs(x, m, v) + np.log(w), axis=0)
        ),
        "You took the variances for standard deviations.": lambda x, w, m, v: responsibilities(
            x, w, m, v**2
        ),
        "Far away, every density underflows to 0. Add logs, and take a stable softmax.": lambda x, w, m, v: (
            (j := w * np.exp(_logs(x, m, v))) / j.sum(axis=1, keepdims=True)
        ),
    },
    hints=[
        "It is Bayes' rule, with the components as classes.",
        "Make a table of ln weight + ln density, with a row for each point, and take its softmax.",
    ],
    why="The E step is QDA's posterior, with the weights as its priors.",
)
def responsibilities(x: Array, weights: Array, means: Array, variances: Array) -> Any:
    logs = [gaussian_logpdf(x, m, v) for m, v in zip(means, variances, strict=True)]
    return softmax(np.transpose(logs) + np.log(weights))


@coding(
    "kernel-density",
    cases=[
        ([1.0], [[0.0], [3.0]], 0.5),
        ([0.5, 1.0], [[0.0, 0], [1, 2], [3, 1]], 2.0),
        ([50.0, 0.0, 1.0], [[0.0, 0, 0], [10, 2, 1]], 0.3),
    ],
    mistakes={
        "You summed the kernels. Average them: subtract ln N.": lambda x, X, h: (
            log_kernel_density(x, X, h) + np.log(len(X))
        ),
        "You used h as the variance. It is the standard deviation.": lambda x, X, h: (
            log_kernel_density(x, X, h**0.5)
        ),
        "The constant is for one dimension. There is a factor of h √(2π) for each feature.": lambda x, X, h: (
            log_kernel_density(x, X, h) + (len(x) - 1) * np.log(h * np.sqrt(2 * np.pi))
        ),
        "You averaged the logs. Average the densities.": lambda x, X, h: gaussian_logpdf(
            X, x, h**2 * np.eye(len(x))
        ).mean(),
        "Far away, every kernel underflows to 0. Use log-sum-exp.": lambda x, X, h: np.log(
            np.exp(log_kernel_density(x, X, h))
        ),
    },
    hints=[
        "Each row of X is the mean of a Gaussian with covariance h² I.",
        "Take the logsumexp of the N log-densities, and subtract ln N.",
    ],
    why="It is a mixture with one component for each example, so its logarithm is a log-sum-exp.",
)
def log_kernel_density(x: Array, X: Array, h: float) -> Any:
    logs = [gaussian_logpdf(x, row, h**2 * np.eye(len(x))) for row in X]
    return logsumexp(logs) - np.log(len(X))


@search(
    "two-humps",
    example=1.2,
    hints=[
        "A large h merges everything, and a small one gives each point its own hump.",
        "Two equal Gaussians make one hump when they are at most 2h apart.",
    ],
    why="h must be at least half the gap within a pair, and well under the gap between the pairs.",
)
def _two_humps(h: Array) -> str | None:
    if not 0.01 <= h <= 100:
        return "Choose a bandwidth from 0.01 to 100."
    heights = KernelDensity(float(h)).fit([0, 2, 7, 9]).logpdf(np.linspace(-1, 10, 2201))
    humps = np.count_nonzero(np.diff(np.sign(np.diff(heights))) < 0)
    advice = "Smooth more." if humps > 2 else "Smooth less."
    return None if humps == 2 else f"The number of humps is {humps}. {advice}"


@search(
    "collapse",
    example=[4, 1e-5],
    hints=[
        "A narrow component is very tall at its own mean.",
        "Put it exactly on one point. The wide component looks after the others.",
    ],
    why="Each tenfold narrowing adds ln 10, without limit. The highest likelihood is a useless model.",
)
def _collapse(answer: Array) -> str | None:
    mean, spread = answer
    if spread <= 0:
        return "The spread must be above 0."
    x = np.array([-1.0, 0, 1, 4])
    narrow = -0.5 * ((x - mean) / spread) ** 2 - np.log(spread * np.sqrt(2 * np.pi))
    total = (np.logaddexp(gaussian_logpdf(x, 0, 1), narrow) - np.log(2)).sum()
    return (
        None
        if total > 0
        else f"The log-likelihood is {total:.2f}. How tall can one component be at one point?"
    )


choice(
    "choosing-bandwidth",
    "For a kernel density estimate, you choose the bandwidth that gives the training points the highest likelihood. What do you get?",
    {
        "The best bandwidth for new points.": "Each training point sits at the peak of its own kernel. A new point does not.",
        "A bandwidth of nearly 0.": "A point's own kernel grows without limit as it narrows. Choose on held-out points instead.",
        "A very large bandwidth.": "That spreads the density thinly everywhere, which lowers the likelihood.",
    },
    right="b",
    hint="What does a point's own kernel add to the density at that point?",
)
