"""Lecture 1's problems."""

import numpy as np

from ...exercises import parts, problem
from ..problem_parts import (
    Parts,
    Rng,
    Setting,
    listed,
    pick,
    whole,
)


@problem
def base_rate(rng: Rng) -> Parts:
    ill, found = pick(rng, 0.005, 0.01, 0.02, 0.04, 0.05), pick(rng, 0.8, 0.85, 0.9, 0.95, 0.98)
    false = pick(rng, 0.02, 0.03, 0.05, 0.08, 0.1)
    true_joint, false_joint = ill * found, (1 - ill) * false
    answer = true_joint / (true_joint + false_joint)
    return (
        f"Of the people who are screened, {100 * ill:g}% have an illness. The test is positive for {100 * found:g}% of the ill, and for {100 * false:g}% of the healthy. "
        "Someone tests positive. What is the probability that they are ill?",
        answer,
        rf"The joint of ill and positive is ${ill} \times {found} = {true_joint}$. That of healthy and positive is ${1 - ill} \times {false} = {false_joint}$. "
        f"Divide the first by their sum: ${true_joint} / {true_joint + false_joint} = {answer}$.",
        {
            "That is p(positive | ill). The question asks for p(ill | positive).": found,
            "You left out the priors.": found / (found + false),
            "That is the joint. Divide it by the evidence.": true_joint,
        },
    )


@problem
def which_factory(rng: Rng) -> Parts:
    a, b = pick(rng, 20, 30, 50, 60), pick(rng, 10, 15, 25, 30)
    c, (fa, fb, fc) = 100 - a - b, whole(rng, 1, 8, 3)
    ja, jb, jc = a * fa / 1e4, b * fb / 1e4, c * fc / 1e4
    answer = jb / (ja + jb + jc)
    return (
        f"Factories A, B and C make {a}%, {b}% and {c}% of a shop's bulbs. Of each one's bulbs, {fa}%, {fb}% and {fc}% are faulty. "
        "A bulb is faulty. What is the probability that B made it?",
        answer,
        f"Each joint is a factory's share times its rate of faults: ${ja}$, ${jb}$ and ${jc}$. Their sum is the evidence, ${ja + jb + jc}$. "
        f"So the posterior of B is ${jb} / {ja + jb + jc} = {answer}$.",
        {
            "You left out the priors, which are the factories' shares.": fb / (fa + fb + fc),
            "That is the joint. Divide it by the evidence.": jb,
            "That is the prior. The fault changes it.": b / 100,
        },
    )


@problem
def least_error(rng: Rng) -> Parts | None:
    prior, (a, b, c, d) = pick(rng, 0.3, 0.35, 0.4, 0.45, 0.55, 0.6, 0.65), whole(rng, 1, 7, 4)
    if a + b > 9 or c + d > 9:
        return None
    ripe, unripe = np.array([a, b, 10 - a - b]) / 10, np.array([c, d, 10 - c - d]) / 10
    one, two = prior * ripe, (1 - prior) * unripe
    answer = np.minimum(one, two).sum()
    return (
        f"A melon is ripe with probability {prior}. Tapped, it sounds dull, middling or sharp. Those have the probabilities {listed(ripe)} if it is ripe, and {listed(unripe)} if it is not. "
        "What is the least error rate that a rule based on the sound can have?",
        answer,
        f"The joints with ripe are {listed(one)}, and with unripe {listed(two)}. For each sound the best rule names the larger joint, so it is wrong with the smaller. "
        f"The Bayes error is ${listed(np.minimum(one, two), ' + ')} = {answer}$.",
        {
            "That is how often the best rule is right.": 1 - answer,
            "You used the class-conditionals, and left out the priors.": np.minimum(
                ripe, unripe
            ).sum(),
            "That is the error of always naming the commoner class. The sound helps.": min(
                prior, 1 - prior
            ),
        },
    )


@problem
def two_alarms(rng: Rng) -> Setting:
    prior, hit = pick(rng, 0.01, 0.02, 0.04, 0.05, 0.1), pick(rng, 0.7, 0.8, 0.9)
    false = pick(rng, 0.05, 0.1, 0.2)
    hit2, false2 = pick(rng, 0.6, 0.7, 0.8), pick(rng, 0.05, 0.1, 0.2)
    joint, other = prior * hit, (1 - prior) * false
    evidence = joint + other
    first = joint / evidence
    second = joint * hit2 / (joint * hit2 + other * false2)
    return parts.setting(
        f"A weld is cracked with prior probability {prior}. A quick scan raises an alarm with probability {hit} if the weld is cracked, and {false} if it is sound. "
        f"An X-ray raises an alarm with probability {hit2} if it is cracked, and {false2} if it is sound.",
        parts.number(
            "What is the probability that the scan raises an alarm?",
            evidence,
            {
                rf"The joints of an alarm with each class are ${prior} \times {hit} = {joint}$ and ${1 - prior} \times {false} = {other}$.": 1,
                f"The evidence is their sum, ${evidence}$.": 1,
            },
            {
                "That counts only the cracked welds. Sound welds raise alarms too.": joint,
                "You left out the priors. Weight each class by its share.": hit + false,
            },
        ),
        parts.number(
            "The scan raises an alarm. What is the posterior of a crack?",
            first,
            f"Divide the joint by the evidence: ${joint} / {evidence} = {first}$.",
            {
                "That is p(alarm | crack). The question asks for p(crack | alarm).": hit,
                "That is the joint. Divide it by the evidence.": joint,
            },
            marks=1,
            follows=lambda a: joint / a,
        ),
        parts.number(
            "The X-ray then raises an alarm too. The two tests are independent given the state of the weld. What is the posterior of a crack now?",
            second,
            {
                f"The posterior after the scan, ${first}$, is the prior for the X-ray.": 1,
                rf"The new joints are ${first} \times {hit2} = {first * hit2}$ and ${1 - first} \times {false2} = {(1 - first) * false2}$.": 1,
                f"The first one's share is ${second}$.": 1,
            },
            {
                "You started again from the first prior, which ignores the scan.": prior
                * hit2
                / (prior * hit2 + (1 - prior) * false2),
                "That is the joint. Divide it by the evidence.": first * hit2,
            },
            follows=lambda b: b * hit2 / (b * hit2 + (1 - b) * false2),
        ),
        parts.written(
            "Each test's own probabilities are as given, but in fact a rough surface on a sound weld tends to set off both tests. Is the true posterior higher or lower than your answer to (c)? Explain why.",
            {
                "It is lower.": 1,
                "A sound weld that set off the scan is likely to be rough, so it sets off the X-ray more often than other sound welds do. The second alarm is then weaker evidence of a crack.": 1,
            },
        ),
    )
