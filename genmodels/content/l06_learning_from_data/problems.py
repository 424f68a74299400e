"""Lecture 6's problems."""

from collections.abc import Callable
from math import isclose, log

import numpy as np

from ..._support.arrays import Array
from ...exercises import parts, problem
from ...special import logit, sigmoid
from ..problem_parts import (
    Parts,
    Rng,
    Setting,
    listed,
    matrix,
    pick,
    whole,
)


@problem
def six_leaves(rng: Rng) -> Parts | None:
    oak, elm = np.sort(whole(rng, 3, 11, 4)), np.sort(whole(rng, 8, 16, 2))
    first, second = 4 * oak.var(), 2 * elm.var()
    if oak.sum() % 2 or first * second == 0:
        return None
    answer = (first + second) / 6
    return (
        f"Four oak leaves are {listed(oak)} cm long, and two elm leaves are {listed(elm)} cm long. What is the maximum-likelihood estimate of the variance that LDA shares between the classes?",
        answer,
        f"The class means are ${oak.mean()}$ and ${elm.mean()}$. The squared deviations from them sum to ${first}$ and ${second}$. "
        f"Pool these, and divide by all six leaves: $({first} + {second}) / 6 = {answer}$.",
        {
            "You divided by N − K. Maximum likelihood divides by N.": (first + second) / 4,
            "You divided by N − 1. Maximum likelihood divides by N.": (first + second) / 5,
            "You averaged the two variances. Weight each by its class's size.": (
                oak.var() + elm.var()
            )
            / 2,
            "You measured from the overall mean. Use each class's own.": np.r_[oak, elm].var(),
        },
    )


@problem
def four_birds(rng: Rng) -> Parts | None:
    x, y = np.array(whole(rng, 5, 13, 4)), np.array(whole(rng, 15, 25, 4))
    products = (x - x.mean()) * (y - y.mean())
    if x.sum() % 4 or y.sum() % 4 or products.sum() == 0:
        return None
    return (
        f"Four finches of one species have beaks {listed(x)} mm long. In the same order, they weigh {listed(y)} g. What is the maximum-likelihood estimate of the covariance of length and mass?",
        products.mean(),
        f"The means are ${x.mean()}$ and ${y.mean()}$. Multiply each bird's two deviations, and average: $({listed(products, ' + ')}) / 4 = {products.mean()}$.",
        {
            "You divided by N − 1. Maximum likelihood divides by N.": products.sum() / 3,
            "That is the scatter. Divide it by N.": products.sum(),
            "You did not subtract the means.": (x * y).mean(),
        },
    )


@problem
def fit_then_predict(rng: Rng) -> Parts | None:
    cats, dogs, x = np.sort(whole(rng, 2, 5, 4)), np.sort(whole(rng, 3, 10, 2)), pick(rng, 3, 4, 5)
    cats[-1] += -cats.sum() % 4  # so that each mean is a whole number
    dogs[-1] += dogs.sum() % 2
    m, n, variance = cats.mean(), dogs.mean(), (4 * cats.var() + 2 * dogs.var()) / 6
    if variance < 1 or not 0 < n * n - m * m < 16 * variance:
        return None
    evidence = (m - n) * (x - (m + n) / 2) / variance
    a = evidence + log(2)
    if not 0.5 < a < 3:
        return None
    return (
        f"A vet weighs four cats, at {listed(cats)} kg, and two dogs, at {listed(dogs)} kg. Fit LDA by maximum likelihood, priors included. What is the posterior that an animal of {x} kg is a cat?",
        sigmoid(a),
        f"The means are ${m}$ and ${n}$, the pooled variance is ${6 * variance} / 6 = {variance}$, and the prior odds are 4 to 2. "
        rf"The log-odds of cat is $({m} - {n})({x} - {(m + n) / 2}) / {variance} + \ln 2 = {a}$. Its sigmoid is ${sigmoid(a)}$.",
        {
            "You left out the priors. Estimate them from the counts.": sigmoid(evidence),
            "You divided the scatter by N − K. Maximum likelihood divides by N.": sigmoid(
                evidence * 4 / 6 + log(2)
            ),
            "That is the posterior of a dog.": sigmoid(-a),
        },
    )


def _three_deviations(rng: Rng) -> Array:
    """They sum to 0, and any two such sets have a scatter that is a multiple of 3."""
    return rng.permutation(np.array(pick(rng, (-1, -1, 2), (1, 1, -2), (-3, 0, 3))))


@problem
def six_points(rng: Rng) -> Setting | None:
    deviations = np.array([[_three_deviations(rng) for _ in range(2)] for _ in range(2)])
    (a, b), (_, c) = np.sum([each @ each.T for each in deviations], axis=0) / 6
    gaps = [(u, v) for u in (-6, -4, -2, 2, 4, 6) for v in (-6, -4, -2, 2, 4, 6)]
    det = a * c - b * b
    if b == 0 or det < 1:
        return None
    # These gaps between the means give weights with one decimal.
    kind = [
        (u, v) for u, v in gaps if 10 * (c * u - b * v) % det == 10 * (a * v - b * u) % det == 0
    ]
    if not kind:
        return None
    (u, v), (m, n) = pick(rng, *kind), whole(rng, 6, 8, 2)
    w1, w2, prior = (c * u - b * v) / det, (a * v - b * u) / det, pick(rng, 0.1, 0.2, 0.25)
    w0 = -(w1 * m + w2 * n)
    steps = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if 0.3 < w1 * i + w2 * j < 3]
    if w1 * w2 == 0 or abs(w0) < 1 or not steps:
        return None
    i, j = pick(rng, *steps)
    odds = w1 * i + w2 * j

    means = np.array([[m + u // 2, n + v // 2], [m - u // 2, n - v // 2]])
    points = means[:, None] + deviations.transpose(0, 2, 1)
    if len(np.unique(points.reshape(6, 2), axis=0)) < 6:
        return None
    one, two = (listed(f"({x}, {y})" for x, y in each) for each in points)
    later = odds + logit(prior)
    return parts.setting(
        f"Class $C_1$ has the examples {one}. Class $C_2$ has the examples {two}. "
        "Fit LDA by maximum likelihood. The log-odds of $C_1$ is $w_1 x_1 + w_2 x_2 + w_0$.",
        parts.number(
            r"Find the pooled covariance matrix $\Sigma$. What is its off-diagonal entry?",
            b,
            {
                rf"The class means are $\mu_1 = ({listed(means[0], ', ')})$ and $\mu_2 = ({listed(means[1], ', ')})$.": 1,
                f"Measure each point from its own class's mean. The scatters of the two classes sum to ${matrix(6 * a, 6 * b, 6 * c)}$.": 1,
                rf"Divide by $N = 6$: $\Sigma = {matrix(a, b, c)}$.": 1,
            },
            {
                "You divided by N − K. Maximum likelihood divides by N.": 6 * b / 4,
                "You divided by N − 1. Maximum likelihood divides by N.": 6 * b / 5,
                "That is the scatter. Divide it by N.": 6 * b,
            },
        ),
        parts.number(
            "Find $w_1$.",
            w1,
            {
                rf"The determinant is ${det}$, so $\Sigma^{{-1}} = \frac{{1}}{{{det}}} {matrix(c, -b, a)}$.": 1,
                rf"With $\mu_1 - \mu_2 = ({u}, {v})$, $w_1 = ({c * u} + {-b * v}) / {det} = {w1}$.": 1,
            },
            {
                "The sign is wrong. For the log-odds of C₁, use μ₁ − μ₂.": -w1,
                "You ignored the covariance between the features.": u / a,
            },
            follows=_weight_from_covariance(a, b, c, u, v),
        ),
        parts.number(
            "Find $w_2$.",
            w2,
            rf"The second row of $\Sigma^{{-1}}$ gives $w_2 = ({-b * u} + {a * v}) / {det} = {w2}$.",
            {
                "The sign is wrong. For the log-odds of C₁, use μ₁ − μ₂.": -w2,
                "You ignored the covariance between the features.": v / c,
            },
            marks=1,
            follows=_weight_from_covariance(c, b, a, v, u),
        ),
        parts.number(
            "Find $w_0$.",
            w0,
            {
                f"Each class has three examples, so the priors are equal, and the log-odds is 0 at the midpoint of the means, $({m}, {n})$.": 1,
                rf"So $w_0 = -({w1} \times {m} + {w2} \times {n}) = {w0}$.": 1,
            },
            {
                "You left out the half. Use the midpoint of the means, and not their sum.": 2 * w0,
                "The sign is wrong. w₀ must cancel wᵀx at the midpoint.": -w0,
            },
            follows=lambda b, c: -(b * m + c * n),
        ),
        parts.number(
            f"Classify the point $({m + i}, {n + j})$. What is its posterior of $C_1$?",
            sigmoid(odds),
            {
                rf"The log-odds is ${w1} \times {m + i} + {w2} \times {n + j} + {w0} = {odds}$. It is positive, so LDA chooses $C_1$.": 1,
                f"The posterior is its sigmoid, ${sigmoid(odds)}$.": 1,
            },
            {
                "That is the log-odds. Take its sigmoid.": odds,
                "That is the posterior of C₂.": sigmoid(-odds),
            },
            follows=lambda b, c, d: sigmoid(b * (m + i) + c * (n + j) + d),
        ),
        parts.number(
            f"Now the prior of $C_1$ changes to {prior}, and the class-conditionals stay as they are. What is that point's posterior of $C_1$?",
            sigmoid(later),
            {
                rf"Only $w_0$ changes. It gains $\ln({prior} / {1 - prior}) = {logit(prior)}$.": 1,
                f"The log-odds is now ${later}$, and the posterior is ${sigmoid(later)}$.": 1,
            },
            {
                "The priors are upside down. Add ln(p(C₁) / p(C₂)).": sigmoid(odds - logit(prior)),
                "You added ln p(C₁) alone. Subtract ln p(C₂) too.": sigmoid(odds + log(prior)),
            },
            follows=lambda e: sigmoid(log(e / (1 - e)) + logit(prior)),
        ),
    )


def _weight_from_covariance(
    variance: float, covariance: float, other_variance: float, gap: float, other_gap: float
) -> Callable[[float], float]:
    """One feature's weight, from the off-diagonal entry that was given in part (a)."""

    def weight(a: float) -> float:
        # Whoever divided the scatter by N − K, N − 1 or 1 has done so on the diagonal too.
        scale = next((s for s in (6 / 4, 6 / 5, 6) if isclose(a, s * covariance, rel_tol=0.005)), 1)
        own, other = scale * variance, scale * other_variance
        return (other * gap - a * other_gap) / (own * other - a * a)

    return weight


@problem
def counting_flaws(rng: Rng) -> Setting | None:
    new, old, (x,) = whole(rng, 0, 4, 4), whole(rng, 3, 8, 2), whole(rng, 2, 6, 1)
    low, high = sum(new) / 4, sum(old) / 2
    if sum(new) % 2 or not 1 <= low <= high - 2:
        return None
    odds = x * log(low / high) + high - low + log(2)
    if not 0.5 < odds < 2.5:
        return None
    return parts.setting(
        f"Four rolls of cloth from a new loom ($C_1$) have {listed(new)} flaws, and two rolls from an old loom ($C_2$) have {listed(old)}. "
        "Model the counts of each class as Poisson. Fit the rates and the priors by maximum likelihood.",
        parts.exercise("estimate-a-rate"),
        parts.number(
            r"Estimate the new loom's rate, $\lambda_1$.",
            low,
            rf"It is the mean of that class's counts: $\lambda_1 = {sum(new)} / 4 = {low}$.",
            {
                "That is the total. Divide it by the number of rolls.": sum(new),
                "You divided by all six rolls. Use this class's own.": sum(new) / 6,
            },
            marks=1,
        ),
        parts.number(
            f"Another roll has {x} flaws. What is the posterior that the new loom made it?",
            sigmoid(odds),
            {
                rf"The old loom has the rate $\lambda_2 = {high}$, and the prior odds are 4 to 2.": 1,
                rf"The factorials cancel, so the log-odds is ${x} \ln({low} / {high}) - ({low} - {high}) + \ln 2 = {odds}$.": 1,
                f"Its sigmoid is ${sigmoid(odds)}$.": 1,
            },
            {
                "You left out the priors. Estimate them from the numbers of rolls.": sigmoid(
                    odds - log(2)
                ),
                "You left out each class's −λ. The rates differ, so it does not cancel.": sigmoid(
                    odds + low - high
                ),
            },
            follows=lambda b: sigmoid(x * log(b / high) + high - b + log(2)),
        ),
        parts.written(
            "Suppose that the four rolls from the new loom had had no flaws at all. What would the fitted model say of a roll with one flaw, and why is that unwise?",
            {
                "The estimated rate would be 0, so one flaw would be impossible for the new loom, and its posterior would be exactly 0.": 1,
                "Four rolls cannot show that flaws never happen. Maximum likelihood fits a small sample too closely.": 1,
            },
        ),
    )
