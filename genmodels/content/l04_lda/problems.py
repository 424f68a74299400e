"""Lecture 4's problems."""

from math import exp

import numpy as np

from ...exercises import parts, problem
from ...figures import Scene
from ...special import logit, sigmoid
from ..problem_parts import (
    Parts,
    Rng,
    Setting,
    feature_plane,
    listed,
    matrix,
    pick,
    rounds_well,
    shuffled,
    whole,
)


@problem
def first_weight(rng: Rng) -> Parts | None:
    (a, c), b, (p, q, r, s) = whole(rng, 2, 6, 2), pick(rng, -2, -1, 1, 2), whole(rng, 1, 9, 4)
    det, u, v = a * c - b * b, p - r, q - s
    if det < 2 or u * v == 0 or c * u == b * v:
        return None
    answer = (c * u - b * v) / det
    return (
        rf"Two species of beetle, $C_1$ and $C_2$, are Gaussian with the means $\mu_1 = ({p}, {q})$ and $\mu_2 = ({r}, {s})$. They share the variances {a} and {c}, and the covariance ${b}$. "
        r"The log-odds of $C_1$ is $w^\top x + w_0$. What is the first entry of $w$?",
        answer,
        rf"Use $w = \Sigma^{{-1}} (\mu_1 - \mu_2)$, with $\mu_1 - \mu_2 = ({u}, {v})$ and $|\Sigma| = {det}$. The first row of $\Sigma^{{-1}}$ is $({c}, {-b}) / {det}$. "
        f"So the first entry is $({c * u} + {-b * v}) / {det} = {answer}$.",
        {
            "The sign is wrong. For the log-odds of C₁, use μ₁ − μ₂.": -answer,
            "You ignored the covariance between the features.": u / a,
            "You multiplied by Σ, and not by its inverse.": a * u + b * v,
        },
    )


@problem
def intercept(rng: Rng) -> Parts | None:
    (a, c), (p, q, r, s) = (pick(rng, 2, 4, 5), pick(rng, 1, 2, 4)), whole(rng, -3, 4, 4)
    prior, u, v = pick(rng, 0.1, 0.2, 0.3, 0.75, 0.8), (p - r) / a, (q - s) / c
    middle = -(u * (p + r) + v * (q + s)) / 2
    answer = middle + logit(prior)
    # The lecture's formula has a term for each class, and subtracts them.
    one, two = (p * p / a + q * q / c) / 2, (r * r / a + s * s / c) / 2
    if u * v == 0 or abs(answer) < 2 or max(one, two) > 5:
        return None
    return (
        rf"Two kinds of seed, $C_1$ and $C_2$, are Gaussian with the means $\mu_1 = ({p}, {q})$ and $\mu_2 = ({r}, {s})$. In both, the features are uncorrelated, with the variances {a} and {c}. The prior of $C_1$ is {prior}. "
        r"The log-odds of $C_1$ is $w^\top x + w_0$. What is $w_0$?",
        answer,
        rf"Divide $\mu_1 - \mu_2$ by the variances: $w = ({u}, {v})$. The midpoint of the means is $m = ({(p + r) / 2}, {(q + s) / 2})$. "
        rf"So $w_0 = -w^\top m + \ln({prior} / {1 - prior})$, which is ${middle} + {logit(prior)} = {answer}$.",
        {
            "You left out the priors.": middle,
            "The priors are upside down. Add ln(p(C₁) / p(C₂)).": middle - logit(prior),
            "You left out the half. It is w at the midpoint of the means.": answer + middle,
            "That is the intercept for the log-odds of C₂.": -answer,
        },
    )


@problem
def sorting_fish(rng: Rng) -> Parts | None:
    low, gap, s = pick(rng, 2, 3, 4, 5), pick(rng, 2, 3, 4), pick(rng, 0.8, 1.2, 1.5)
    prior, middle = pick(rng, 0.3, 0.6, 0.7, 0.8, 0.9), low + gap / 2
    shift = s * s * logit(prior) / gap
    w = -gap / s**2
    if not rounds_well(w, w * middle, w * (middle + shift), middle + shift):  # for x = −w₀ / w
        return None
    return (
        f"Trout weigh {low} kg on average, and salmon {low + gap} kg. Both are Gaussian, with a standard deviation of {s} kg. "
        f"A fish is a trout with prior probability {prior}. At what weight, in kg, are the two equally probable?",
        middle + shift,
        rf"The log-odds of trout is $w (x - {middle}) + \ln({prior} / {1 - prior})$, with $w = -{gap} / {s}^2 = {w}$. "
        f"It is 0 at $x = {middle} + {logit(prior)} / {-w} = {middle + shift}$. The threshold moves from the midpoint toward the rarer fish.",
        {
            "That is the midpoint. The priors move the threshold.": middle,
            "You moved the threshold the wrong way. The commoner class gains ground.": middle
            - shift,
            "You used the standard deviation in place of the variance.": middle + shift / s,
        },
    )


@problem
def three_grades(rng: Rng) -> Parts | None:
    means, variance, x = (
        np.cumsum(whole(rng, 2, 4, 3)) - 6,
        pick(rng, 4, 5, 8),
        pick(rng, -2, -1, 1, 2),
    )
    priors = np.array(pick(rng, (0.2, 0.5, 0.3), (0.5, 0.3, 0.2), (0.1, 0.3, 0.6)))
    squared = (x - means) ** 2 / variance
    joints = priors * np.exp(-squared / 2)
    answer = joints[1] / joints.sum()
    if answer < 0.4:
        return None
    return (
        f"A scale shows an egg's mass less the standard mass, in grams. For three grades of egg, the reading is Gaussian, with the means ${means[0]}$, ${means[1]}$ and ${means[2]}$, and the shared variance {variance}. Their priors are {listed(priors)}. An egg reads ${x}$. What is the posterior of the second grade?",
        answer,
        rf"The squared distances are {listed(squared)}. The variance is shared, so each joint is proportional to $p(C_k)\, e^{{-\Delta^2 / 2}}$: {listed(joints)}. The second one's share is ${answer}$.",
        {
            "You left out the priors.": exp(-squared[1] / 2) / np.exp(-squared / 2).sum(),
            "You left out the half in −½ Δ².": priors[1]
            * exp(-squared[1])
            / (priors @ np.exp(-squared)),
        },
    )


@problem
def sketch_the_boundary(rng: Rng) -> Setting | None:
    a, b, c = pick(rng, (2, 1, 3), (3, 1, 2), (3, 1, 1), (1, 1, 3), (2, 2, 4), (4, 2, 2))
    b, (m, n) = b * pick(rng, -1, 1), whole(rng, 3, 5, 2)
    u, v = pick(rng, -4, -2, 2, 4), pick(rng, -4, -2, 2, 4)
    means = np.array([[m + u // 2, n + v // 2], [m - u // 2, n - v // 2]])
    det = a * c - b * b
    w1, w2 = (c * u - b * v) / det, (a * v - b * u) / det
    w0 = -(w1 * m + w2 * n)
    if w1 * w2 == 0 or abs(w0) < 0.1:
        return None

    blank, solved = feature_plane(0, 8), feature_plane(0, 8)
    ends = np.array([m, n]) + np.outer([-9, 9], [w2, -w1]) / np.hypot(w1, w2)
    solved.line(*ends.T, label="boundary")
    for k, mean in enumerate(means):
        solved.ellipses(mean, [[a, b], [b, c]], [1], k=k, dashes="--", width=1)
        solved.points(mean[0], mean[1], 9, k=k)
    return parts.setting(
        rf"Two Gaussian classes have equal priors, the means $\mu_1 = ({listed(means[0], ', ')})$ and $\mu_2 = ({listed(means[1], ', ')})$, and the shared covariance $\Sigma = {matrix(a, b, c)}$. "
        "The log-odds of $C_1$ is $w_1 x_1 + w_2 x_2 + w_0$.",
        parts.number(
            "Find $w_1$.",
            w1,
            {
                rf"The determinant is {det}, so $\Sigma^{{-1}} = \frac{{1}}{{{det}}} {matrix(c, -b, a)}$.": 1,
                rf"Use $w = \Sigma^{{-1}} (\mu_1 - \mu_2)$, with $\mu_1 - \mu_2 = ({u}, {v})$. So $w_1 = ({c * u} + {-b * v}) / {det} = {w1}$.": 1,
            },
            {
                "The sign is wrong. For the log-odds of C₁, use μ₁ − μ₂.": -w1,
                "You multiplied by Σ, and not by its inverse.": a * u + b * v,
            },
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
        ),
        parts.number(
            "Find $w_0$.",
            w0,
            {
                f"With equal priors, the log-odds is 0 at the midpoint of the means, $({m}, {n})$.": 1,
                rf"So $w_0 = -({w1} \times {m} + {w2} \times {n}) = {w0}$.": 1,
            },
            {
                "You left out the half. Use the midpoint of the means, and not their sum.": 2 * w0,
                "The sign is wrong. w₀ must cancel wᵀx at the midpoint.": -w0,
            },
            follows=lambda a, b: -(a * m + b * n),
        ),
        parts.written(
            "On the axes, mark the means, draw the decision boundary, and label each side with its class.",
            {
                f"The boundary is a straight line through the midpoint, $({m}, {n})$.": 1,
                f"It is perpendicular to $w$, so its slope is $-w_1 / w_2 = {-w1 / w2}$.": 1,
                r"The side that holds $\mu_1$ is labelled $C_1$, and the other is labelled $C_2$.": 1,
            },
            scene=Scene(
                [solved],
                f"The boundary passes through ({m}, {n}). Each class wins on the side of its mean.",
                size=(400, 400),
            ),
        ),
        shuffled(
            rng,
            "The prior of $C_1$ rises. What happens to the boundary?",
            {
                r"It moves in the direction of $\mu_2$, and does not turn.": "The priors change only $w_0$. A larger $w_0$ gives more of the plane to $C_1$.",
                r"It moves in the direction of $\mu_1$, and does not turn.": "That would give less of the plane to the class that has become commoner.",
                "It turns about the midpoint of the means.": "Its direction is set by $w$, which does not depend on the priors.",
                r"It bends around $\mu_2$.": "The covariance is still shared, so the log-odds is still linear.",
            },
        ),
        scene=Scene([blank], "Blank axes for your sketch.", size=(400, 400)),
    )


@problem
def derive_then_sort(rng: Rng) -> Setting | None:
    low, gap, s = pick(rng, 2, 3, 4, 5), pick(rng, 2, 4, 6), pick(rng, 2, 4, 5)
    prior, x = pick(rng, 0.1, 0.2, 0.3, 0.4), low + pick(rng, 3, 4, 5, 6, 7)
    w, middle = gap / s, low + gap // 2
    threshold = middle - logit(prior) / w
    odds = w * (x - middle) + logit(prior)
    if not -1 < odds < 2.5:
        return None
    return parts.setting(
        f"A sensor measures the sugar in plums. The reading is Gaussian, with the mean {low + gap} for ripe plums ($C_1$) and {low} for unripe ones ($C_2$). "
        f"Both classes have the variance {s}. A plum is ripe with prior probability {prior}. The first part is about any number of features, and the others are about the plums.",
        parts.exercise("lda-log-odds"),
        parts.number(
            "Find $w$ for the plums.",
            w,
            rf"In one dimension, $w = (\mu_1 - \mu_2) / \sigma^2 = {gap} / {s} = {w}$.",
            {
                "The sign is wrong. For the log-odds of C₁, use μ₁ − μ₂.": -w,
                "You squared the variance. The question gives σ², and not σ.": w / s,
            },
            marks=1,
        ),
        parts.number(
            "Above what reading is a plum more probably ripe than unripe?",
            threshold,
            {
                rf"The log-odds is $w (x - {middle}) + \ln({prior} / {1 - prior})$, where {middle} is the midpoint of the means.": 1,
                f"It is 0 at $x = {middle} + {-logit(prior)} / {w} = {threshold}$.": 1,
            },
            {
                "That is the midpoint. The priors move the threshold.": middle,
                "You moved the threshold the wrong way. The commoner class gains ground.": 2
                * middle
                - threshold,
            },
            follows=lambda b: middle - logit(prior) / b,
        ),
        parts.number(
            f"A plum reads {x}. What is the posterior that it is ripe?",
            sigmoid(odds),
            {
                rf"The log-odds is ${w} \times ({x} - {middle}) + {logit(prior)} = {odds}$.": 1,
                f"Its sigmoid is ${sigmoid(odds)}$.": 1,
            },
            {
                "You left out the priors.": sigmoid(odds - logit(prior)),
                "That is the posterior that it is unripe.": sigmoid(-odds),
            },
            follows=lambda b, c: sigmoid(b * (x - c)),
        ),
    )
