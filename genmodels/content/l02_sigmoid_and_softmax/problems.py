"""Lecture 2's problems."""

from math import exp, log

import numpy as np

from ...exercises import parts, problem
from ...special import logit, sigmoid, softmax
from ..problem_parts import (
    Parts,
    Rng,
    Setting,
    listed,
    pick,
    whole,
)


@problem
def two_clues(rng: Rng) -> Parts | None:
    prior, first, second = (
        pick(rng, 0.01, 0.02, 0.05, 0.1),
        pick(rng, 3, 4, 6, 8, 12),
        pick(rng, 2, 3, 5, 7),
    )
    a = logit(prior) + log(first / second)
    if abs(a) < 2:  # the terms nearly cancel, which magnifies their rounding
        return None
    return (
        f"A card payment is a fraud with prior probability {prior}. This one is made abroad, which is {first} times as likely for a fraud as for an honest payment. "
        f"It is also small, which is {second} times as likely for an honest payment as for a fraud. The clues are independent given the class. What is the log-odds of fraud, as a natural logarithm?",
        a,
        rf"The prior log-odds is $\ln({prior} / {1 - prior}) = {logit(prior)}$. Each clue adds the logarithm of its likelihood ratio, and the second counts against fraud. "
        rf"So $a = {logit(prior)} + \ln {first} - \ln {second} = {a}$.",
        {
            "You left out the prior log-odds.": log(first / second),
            "The second clue counts against fraud. Subtract its logarithm.": logit(prior)
            + log(first * second),
            "That is the probability. The question asks for the log-odds.": sigmoid(a),
            "You took logarithms to base 10. Use ln.": a / log(10),
        },
    )


@problem
def three_authors(rng: Rng) -> Parts | None:
    base, gaps = pick(rng, 410, 760, 905, 1230), np.array(whole(rng, 0, 8, 3)) / 2
    scores, gaps = -base - gaps, gaps.min() - gaps
    answer = softmax(scores)[0]
    if not 0.03 < answer < 0.95:
        return None
    return (
        f"A letter has one of three authors. The logarithms of its joint probability with each are ${scores[0]}$, ${scores[1]}$ and ${scores[2]}$. What is the posterior of the first?",
        answer,
        f"Only the gaps matter, so subtract the largest score. That leaves ${listed(gaps, ', ')}$, whose exponentials are {listed(np.exp(gaps))}. "
        f"Divide the first by their sum: ${exp(gaps[0])} / {np.exp(gaps).sum()} = {answer}$.",
        {
            "You divided the scores by their sum. Exponentiate them first.": scores[0]
            / scores.sum(),
            "You dropped the minus signs. The score nearest to 0 is the largest.": softmax(-scores)[
                0
            ],
            "You compared the first author with the second alone.": sigmoid(scores[0] - scores[1]),
        },
    )


@problem
def enough_readings(rng: Rng) -> Parts | None:
    prior, ratio = (
        pick(rng, 0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05),
        pick(rng, 1.3, 1.5, 1.8, 2.2, 2.5),
    )
    wanted = pick(rng, 0.9, 0.95, 0.99)
    steps = (logit(wanted) - logit(prior)) / log(ratio)
    if not 0.15 < steps % 1 < 0.85:  # rounding must not decide it
        return None
    return (
        f"A pipe leaks with prior probability {prior}. Each damp reading is {ratio} times as likely with a leak as without, and readings are independent given the state of the pipe. "
        f"What is the fewest damp readings that take the posterior of a leak above {wanted}?",
        int(steps) + 1,
        rf"The log-odds must rise from $\ln({prior} / {1 - prior}) = {logit(prior)}$ to $\ln({wanted} / {1 - wanted}) = {logit(wanted)}$. Each reading adds $\ln {ratio} = {log(ratio)}$. "
        f"That takes ${steps}$ steps, so {int(steps) + 1} readings.",
        {
            "That many falls short. Round up.": int(steps),
            "You started from even odds, and not from the prior.": int(logit(wanted) / log(ratio))
            + 1,
        },
    )


@problem
def fit_a_sigmoid(rng: Rng) -> Setting:
    low, high = pick(rng, 0.02, 0.05, 0.1, 0.15, 0.25), pick(rng, 0.6, 0.7, 0.8, 0.9, 0.95)
    days = pick(rng, 4, 5, 8, 10)
    w0 = logit(low)
    w = (logit(high) - w0) / days
    return parts.setting(
        r"The posterior that a carton of milk is sour is $\sigma(w x + w_0)$, where $x$ is the number of days since it was opened. "
        f"The posterior is {low} at $x = 0$, and {high} at $x = {days}$.",
        parts.exercise("undo-the-sigmoid"),
        parts.number(
            "Find $w_0$.",
            w0,
            rf"At $x = 0$ the log-odds is $w_0$, so $w_0 = \ln({low} / {1 - low}) = {w0}$.",
            {
                "Those are the odds. Take their logarithm.": exp(w0),
                "That is the log-odds of fresh milk.": -w0,
            },
            marks=1,
        ),
        parts.number(
            "Find $w$.",
            w,
            {
                rf"At $x = {days}$ the log-odds is $\ln({high} / {1 - high}) = {logit(high)}$.": 1,
                f"The log-odds is linear in $x$, so $w = ({logit(high)} - {w0}) / {days} = {w}$.": 1,
            },
            {
                "That is the slope of the posterior. It is the log-odds that is linear.": (
                    high - low
                )
                / days,
                "You left out w₀. The log-odds does not start at 0.": logit(high) / days,
            },
            follows=lambda b: (logit(high) - b) / days,
        ),
        parts.number(
            "At what $x$ is the milk as likely to be sour as fresh?",
            -w0 / w,
            {
                "A posterior of one half is a log-odds of 0.": 1,
                f"So $x = -w_0 / w = {-w0} / {w} = {-w0 / w}$.": 1,
            },
            {
                "The sign is wrong. Solve w x + w₀ = 0.": w0 / w,
                "You set the log-odds to ½. It is the posterior that is ½.": (0.5 - w0) / w,
            },
            follows=lambda b, c: -b / c,
        ),
    )
