"""Lecture 11's problems."""

import numpy as np

from ...exercises import problem
from ...special import logit, sigmoid
from ..problem_parts import Parts, Rng, listed, pick, whole


@problem
def broken_scale(rng: Rng) -> Parts | None:
    (m, n, x), (p, q) = whole(rng, 8, 16, 3), whole(rng, 3, 6, 2)
    a, b, prior = pick(rng, 6, 8, 9, 12), pick(rng, 1, 1.5, 2), pick(rng, 0.3, 0.4, 0.7)
    evidence = (m - n) * (x - (m + n) / 2) / a
    odds = evidence + logit(prior)
    if not 0.5 < odds < 2.5 or p == q or abs(m * m - n * n) > 16 * a:
        return None
    return (
        f"In two species, bill length (mm) and mass (kg) are jointly Gaussian, with the means $({m}, {p})$ and $({n}, {q})$. They share the variances {a} and 1, and the covariance {b}. The first has the prior {prior}. "
        f"A bird's bill measures {x} mm, and the scale is broken. What is the posterior of the first species?",
        sigmoid(odds),
        f"Marginalise: drop the mass from the means, and its row and column from the covariance. That leaves the means {m} and {n}, with the variance {a}. "
        rf"The log-odds is $({m} - {n})({x} - {(m + n) / 2}) / {a} + \ln({prior} / {1 - prior}) = {odds}$, whose sigmoid is ${sigmoid(odds)}$.",
        {
            "You dropped a row and column of Σ⁻¹. Drop them from Σ, and then invert.": sigmoid(
                evidence * a / (a - b * b) + logit(prior)
            ),
            "You left out the priors.": sigmoid(evidence),
            "That is the posterior of the second species.": sigmoid(-odds),
        },
    )


@problem
def guess_the_mass(rng: Rng) -> Parts:
    height, mass, s, t = (
        pick(rng, 165, 170, 175),
        pick(rng, 65, 70, 75),
        pick(rng, 6, 8, 10),
        pick(rng, 9, 12, 15),
    )
    rho, gap = pick(rng, 0.4, 0.5, 0.6, 0.7), pick(rng, -15, -12, -9, 9, 12, 18)
    shift = rho * t / s * gap
    return (
        f"Adults' height and mass are jointly Gaussian, with the means {height} cm and {mass} kg, the standard deviations {s} cm and {t} kg, and the correlation {rho}. "
        f"One is {height + gap} cm tall. What is their expected mass, in kg?",
        mass + shift,
        rf"The covariance is ${rho} \times {s} \times {t} = {rho * s * t}$. Divided by the height's variance, ${s * s}$, it gives the slope ${rho * t / s}$. "
        rf"So the conditional mean is ${mass} + {rho * t / s} \times {gap} = {mass + shift}$.",
        {
            "That is the mean before the height was seen.": mass,
            "You divided by the variance of what is missing. Divide by that of what was seen.": mass
            + rho * s / t * gap,
            "You left out the correlation, as if it were 1.": mass + shift / rho,
        },
    )


@problem
def soft_mean(rng: Rng) -> Parts:
    known, unknown = np.sort(whole(rng, 2, 4, 2)), np.sort(whole(rng, 3, 8, 3))
    r = np.array([pick(rng, 0.7, 0.8, 0.9), pick(rng, 0.4, 0.5, 0.6), pick(rng, 0.1, 0.2)])
    total, count = known.sum() + r @ unknown, 2 + r.sum()
    return (
        f"Two eggs that are labelled “finch” weigh {listed(known)} g. Three unlabelled eggs weigh {listed(unknown)} g, and the E step gives them the responsibilities {listed(r)} for finch. "
        "What mean does the M step give to finches' eggs?",
        total / count,
        f"A labelled egg has the weight 1, and the others have their responsibilities. The weights sum to ${count}$, and the weighted masses to ${listed([*known, *r * unknown], ' + ')} = {total}$. The mean is ${total} / {count} = {total / count}$.",
        {
            "Divide by the sum of the weights, and not by the number of eggs.": total / 5,
            "You left out the labelled eggs. Each has the weight 1.": r @ unknown / r.sum(),
            "You left out the unlabelled eggs.": known.mean(),
        },
    )
