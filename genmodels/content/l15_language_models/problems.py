"""Lecture 15's problems."""

from math import log

import numpy as np

from ...exercises import problem
from ...special import logit, sigmoid
from ..problem_parts import Parts, Rng, listed, pick, rounds_well, whole


@problem
def next_letter(rng: Rng) -> Parts:
    seen, context, alpha = pick(rng, 1, 2, 3, 4), pick(rng, 5, 6, 8, 10), pick(rng, 2, 4, 10)
    shorter = pick(rng, 0.05, 0.1, 0.15, 0.7)
    answer = (seen + alpha * shorter) / (context + alpha)
    return (
        f"In some recipes “ea” occurs {context} times, and t comes next in {seen} of them. With the shorter context “a”, the model gives t the probability {shorter}. "
        rf"Smooth toward that, by adding $\alpha = {alpha}$ imaginary letters. What is the probability of t after “ea”?",
        answer,
        rf"Add {alpha} imaginary letters, of which the share {shorter} are t: $({seen} + {alpha} \times {shorter}) / ({context} + {alpha}) = {answer}$.",
        {
            "That is the unsmoothed estimate.": seen / context,
            "Only a share of the α imaginary letters are t.": (seen + alpha) / (context + alpha),
            "The imaginary letters add to the total too.": (seen + alpha * shorter) / context,
        },
    )


@problem
def which_language(rng: Rng) -> Parts | None:
    one, two, prior = (
        np.array(whole(rng, 1, 8, 3)) / 20,
        np.array(whole(rng, 1, 8, 3)) / 20,
        pick(rng, 0.2, 0.3, 0.4, 0.7),
    )
    first, second = prior * one.prod(), (1 - prior) * two.prod()
    a, answer = log(first / second), first / (first + second)
    if abs(a) > 2.5 or not rounds_well(first, second, answer):
        return None
    return (
        f"The word “in” is Dutch, with prior probability {prior}, or else English. A model of Dutch words gives the probabilities {listed(one)} to i at the start, to n after i, and to the end after n. "
        f"A model of English words gives {listed(two)}. What is the posterior of Dutch?",
        answer,
        f"By the chain rule, multiply each model's three probabilities: ${one.prod()}$ and ${two.prod()}$. With the priors, the joints are ${first}$ and ${second}$. The first one's share is ${answer}$.",
        {
            "You left out the end of the word. It is a symbol like the others.": sigmoid(
                a - log(one[2] / two[2])
            ),
            "You left out the priors.": sigmoid(a - logit(prior)),
        },
    )


@problem
def biased_prompt(rng: Rng) -> Parts | None:
    said, usual = pick(rng, 0.55, 0.6, 0.65, 0.7, 0.8, 0.9), pick(rng, 0.6, 0.7, 0.75, 0.8, 0.85)
    true = pick(rng, 0.2, 0.3, 0.4, 0.6, 0.7)
    good, bad = said * true / usual, (1 - said) * (1 - true) / (1 - usual)
    if not rounds_well(good, bad, good + bad, good / (good + bad)):
        return None
    return (
        f"A language model is asked whether a review is good or bad, and gives “good” the probability {said}. With this wording its own prior for “good” is {usual}. "
        f"In truth, {100 * true:g}% of reviews are good. What is the corrected posterior of good?",
        good / (good + bad),
        rf"Divide by the model's prior, and multiply by the true one: ${said} \times {true} / {usual} = {good}$ and ${1 - said} \times {1 - true} / {1 - usual} = {bad}$. "
        f"The first one's share is ${good / (good + bad)}$.",
        {
            "You removed the model's prior, and did not put the true one in its place.": sigmoid(
                logit(said) - logit(usual)
            ),
            "You put in the true prior, and did not remove the model's.": sigmoid(
                logit(said) + logit(true)
            ),
            "You did not normalise.": good,
        },
    )
