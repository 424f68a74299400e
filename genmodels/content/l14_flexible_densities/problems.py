"""Lecture 14's problems."""

from math import exp, log, pi, sqrt

import numpy as np

from ...exercises import problem
from ...special import logit, sigmoid
from ..problem_parts import Parts, Rng, listed, pick, whole


@problem
def geyser_share(rng: Rng) -> Parts | None:
    weight, (m, n), (s, t) = (
        pick(rng, 0.3, 0.35, 0.4),
        (pick(rng, 50, 55), pick(rng, 75, 80)),
        whole(rng, 5, 10, 2),
    )
    (x,) = whole(rng, 58, 72, 1)
    if 10 * (x - m) % s or 10 * (n - x) % t:  # the exponential would magnify a rounded distance
        return None
    one, two = (
        weight / s * exp(-(((x - m) / s) ** 2) / 2),
        (1 - weight) / t * exp(-(((x - n) / t) ** 2) / 2),
    )
    a = log(one / two)
    answer = one / (one + two)
    if not 0 < a < 2.5:
        return None
    return (
        f"The wait for a geyser is a mixture of two Gaussians. The first has the weight {weight}, the mean {m} minutes and the standard deviation {s}. The second has the mean {n} and the standard deviation {t}. "
        f"In the E step, what is the first one's responsibility for a wait of {x} minutes?",
        answer,
        rf"The distances are $\Delta_1 = {x - m} / {s}$ and $\Delta_2 = {n - x} / {t}$. Leave out the shared $\sqrt{{2\pi}}$, and each component has $(\omega / \sigma)\, e^{{-\Delta^2 / 2}}$. "
        f"Those are ${one}$ and ${two}$, and the first one's share is ${answer}$.",
        {
            "You left out the weights.": sigmoid(a - logit(weight)),
            "You left out each component's 1/σ, the price of being wide.": sigmoid(a + log(s / t)),
            "That is the second component's responsibility.": sigmoid(-a),
        },
    )


@problem
def three_kernels(rng: Rng) -> Parts:
    seen, h, x = np.sort(whole(rng, 10, 20, 3)), pick(rng, 2, 3, 4), pick(rng, 13, 14, 15, 16, 17)
    heights = np.exp(-(((x - seen) / h) ** 2) / 2)
    answer = heights.mean() / (h * sqrt(2 * pi))
    return (
        f"Three trees are {listed(seen)} m tall. Stand a Gaussian kernel on each, with a bandwidth (its standard deviation) of {h} m. What is the kernel density at {x} m?",
        answer,
        rf"The distances are {listed(abs(x - seen) / h)} bandwidths, so $e^{{-\Delta^2 / 2}}$ is {listed(heights)}. "
        rf"Average those, and divide by $h \sqrt{{2\pi}}$: ${heights.mean()} / {h * sqrt(2 * pi)} = {answer}$.",
        {
            "You summed the kernels. Average them.": 3 * answer,
            "You left out the 1/h that keeps each kernel's area at 1.": h * answer,
            "You left out the constant 1 / (h √(2π)).": heights.mean(),
        },
    )


@problem
def mixed_spread(rng: Rng) -> Parts:
    weight, low, gap, (s, t) = (
        pick(rng, 0.2, 0.3, 0.4, 0.7),
        pick(rng, 10, 15, 20),
        pick(rng, 5, 10, 15),
        whole(rng, 2, 6, 2),
    )
    mean, within = low + (1 - weight) * gap, weight * s * s + (1 - weight) * t * t
    between = weight * (1 - weight) * gap**2
    return (
        f"On {100 * weight:g}% of days a commute has the mean {low} minutes and the standard deviation {s}. On the rest it has the mean {low + gap} and the standard deviation {t}. "
        "One Gaussian is fitted to very many days. What variance does it get?",
        within + between,
        rf"The overall mean is ${mean}$. The variance within the components averages ${weight} \times {s * s} + {1 - weight} \times {t * t} = {within}$. "
        rf"Their means add ${weight} \times {mean - low}^2 + {1 - weight} \times {low + gap - mean}^2 = {between}$. The total is ${within + between}$.",
        {
            "That is the variance within the components. Their means differ too.": within,
            "That is the variance of the means. Add that within the components.": between,
            "That is the standard deviation.": sqrt(within + between),
        },
    )
