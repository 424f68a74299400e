"""Lecture 13's exercises."""

from typing import Any

import numpy as np

from ..._support.arrays import Array
from ...exercises import choice, coding, derivation, number, search
from ...families import Gaussian, GaussianPredictive

number(
    "next-email",
    4 / 13,
    mistakes={
        "That is the maximum-likelihood estimate. Add the prior's counts.": 1 / 7,
        "That is the posterior's peak, the MAP estimate. A prediction uses its mean.": 3 / 11,
        "That is Laplace's rule, for α = 1. Here α = 3.": 2 / 9,
        "You added α to the total once. It grows by α for each of the two outcomes.": 4 / 10,
    },
    hints=["The posterior is Beta(1 + 3, 6 + 3).", "The mean of Beta(a, b) is a / (a + b)."],
    why="The chance of the next one is the posterior's mean, (1 + 3) / (7 + 6) = 0.308.",
)


@coding(
    "beta-update",
    cases=[(2.0, 5.0, [1, 0, 0]), (1.0, 1.0, [1, 1, 1, 1]), (0.5, 3.0, [0, 1, 1, 0, 1, 0, 0])],
    mistakes={
        "You swapped them: a counts the emails that have the word.": lambda a, b, s: update(
            a, b, 1 - s
        ),
        "You added every email to b. Add only those without the word.": lambda a, b, s: (
            a + s.sum(),
            b + len(s),
        ),
        "Those are the exponents of θ and 1 − θ. A Beta's parameters are each 1 more.": lambda a, b, s: (
            update(a - 1, b - 1, s)
        ),
        "You left out the prior's a and b.": lambda a, b, s: update(0, 0, s),
    },
    hints=[
        "An email with the word multiplies the density by θ.",
        "One without it multiplies by 1 − θ, which adds 1 to b.",
    ],
    why="Only the two counts matter, so the order of the emails does not.",
)
def update(a: float, b: float, seen: Array) -> Any:
    return a + seen.sum(), b + (1 - seen).sum()


@search(
    "matching-prior",
    example=[2, 18],
    hints=["The prior's mean is a / (a + b), so b = 9a.", "Solve (a + 5) / (10a + 5) = 0.28."],
    why="Beta(2, 18) counts as 20 emails, so 5 real ones move it a fifth of the way from 0.1 to 1.",
)
def _matching_prior(prior: Array) -> str | None:
    a, b = prior
    if min(a, b) <= 0:
        return "Both a and b must be above 0."
    if abs(a / (a + b) - 0.1) > 0.002:
        return f"That prior's mean is {a / (a + b):.3f}, and it must be 0.1."
    after = (a + 5) / (a + b + 5)
    advice = "stronger" if after > 0.28 else "weaker"
    return (
        None
        if abs(after - 0.28) <= 0.01
        else f"The mean moves to {after:.3f}. Make the prior {advice}."
    )


def _tail(x: Array, seen: Array, width: float, power: float, ddof: int = 0) -> Any:
    return (1 + (x - seen.mean()) ** 2 / (width * seen.var(ddof=ddof))) ** -power


@coding(
    "student-shape",
    cases=[([3.0], [0.0, 1.0, 5.0]), ([-4.0, 3.0, 9.0], [1.0, 2.0, 3.0, 6.0])],
    mistakes={
        "That is the plug-in Gaussian's shape.": lambda x, s: np.exp(
            -((x - s.mean()) ** 2) / (2 * s.var())
        ),
        "You divided by N − 1 in the variance. This formula uses maximum likelihood's.": lambda x, s: (
            _tail(x, s, len(s) + 1, len(s) / 2, 1)
        ),
        "Divide Δ² by N + 1, and not by N.": lambda x, s: _tail(x, s, len(s), len(s) / 2),
        "The power is −N/2, and not −(N + 1)/2.": lambda x, s: _tail(
            x, s, len(s) + 1, (len(s) + 1) / 2
        ),
        "You lost the minus sign in the power, so the density grows with distance.": lambda x, s: (
            1 / student_shape(x, s)
        ),
    },
    hints=["Δ² is (x − seen.mean())² / seen.var().", "Raise 1 + Δ² / (N + 1) to the power −N/2."],
    why="Far away it falls like a power of the distance, and not like the exponential of its square.",
)
def student_shape(x: Array, seen: Array) -> Any:
    N, distance2 = len(seen), (x - seen.mean()) ** 2 / seen.var()
    return (1 + distance2 / (N + 1)) ** (-N / 2)


@search(
    "surprise-the-plug-in",
    example=7.0,
    hints=[
        "The two densities are close near the mean, 3.",
        "Their tails differ. Move outward, but not so far that the predictive is tiny too.",
    ],
    why="Three points say little about the spread, and only the predictive allows that it may be much larger.",
)
def _surprise(x: Array) -> str | None:
    families = Gaussian(), GaussianPredictive()
    plug_in, predictive = (np.exp(f.fit([2, 3, 4]).logpdf([x]))[0] for f in families)
    if plug_in < 1e-4 and predictive > 0.005:
        return None
    advice = (
        "Move further from the mean."
        if plug_in >= 1e-4
        else "That is too far, even for the predictive."
    )
    return f"The plug-in's density is {plug_in:.2g}, and the predictive's is {predictive:.2g}. {advice}"


choice(
    "map-or-mean",
    "A word is in a spam email with probability θ, which has a flat prior. It is in none of 8 spam emails. Which estimate of θ lets the next spam contain it?",
    {
        "Maximum likelihood.": "It is 0/8, which rules the word out.",
        "The MAP estimate.": "With a flat prior the posterior peaks where the likelihood does, at 0.",
        "The posterior's mean.": "It is 1/10. The peak is at 0, but all of the posterior's area lies above it.",
    },
    right="c",
    hint="Sketch (1 − θ)⁸. Where is its peak, and where is its area?",
)


derivation(
    "posterior-mode",
    r"An email has a word with probability $\theta$, whose prior is $\operatorname{Beta}(a, b)$. After $m$ of $N$ emails have the word, the log-posterior of $\theta$ is the bracket below, plus a constant. Take $a$ and $b$ to be 1 or more, and find its peak.",
    symbols={"theta": "probability", "m N a b": "count"},
    start="d/dtheta ((m + a - 1) ln(theta) + (N - m + b - 1) ln(1 - theta)) = 0",
    steps="""
        (m + a - 1) / theta - (N - m + b - 1) / (1 - theta) = 0
        (m + a - 1) (1 - theta) = (N - m + b - 1) theta
        theta = (m + a - 1) / (N + a + b - 2)
    """,
    goal="solve for theta",
    hints=[
        "The derivative of ln(1 − θ) is −1 / (1 − θ).",
        "Multiply by θ (1 − θ), and collect the terms in θ.",
    ],
    why="With the flat prior, a = b = 1, the peak is the maximum-likelihood estimate m / N. With a = b = 2, it is Laplace smoothing.",
)


derivation(
    "mean-as-an-average",
    r"A probability has the prior $\operatorname{Beta}(a, b)$. This is its posterior mean after $m$ successes in $N$ trials. Write it as a weighted average of the maximum-likelihood estimate $h$ and the prior's mean $g$, with the weight $w$.",
    symbols={"m N a b": "count"},
    given={"h": "m / N", "g": "a / (a + b)", "w": "N / (N + a + b)"},
    start="(m + a) / (N + a + b)",
    steps="""
        = N h / (N + a + b) + (a + b) g / (N + a + b)
        = w h + (1 - w) g
    """,
    goal=["m does not appear", "N does not appear", "a does not appear", "b does not appear"],
    hints=["m = N h, and a = (a + b) g.", "What is 1 − w, over one denominator?"],
    why="The prior counts as a + b emails, and its weight fades as N grows.",
)
