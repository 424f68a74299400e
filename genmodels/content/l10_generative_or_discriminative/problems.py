"""Lecture 10's problems."""

from math import log

import numpy as np

from ...exercises import parts, problem
from ...figures import Axis, Panel, Scene
from ...special import logit, sigmoid
from ..problem_parts import (
    Parts,
    Rng,
    Setting,
    listed,
    pick,
    rounds_well,
    rule,
    whole,
)


@problem
def gradient_step(rng: Rng) -> Parts | None:
    w, rate, x = pick(rng, 0.2, 0.5, 1.0), pick(rng, 0.1, 0.2, 0.5), np.array(whole(rng, -3, 3, 3))
    t = np.array([1, 1, 0])
    p = sigmoid(w * x)
    gradient = (p - t) @ x
    answer = w - rate * gradient
    if (
        0 in x
        or x[:2].mean() <= x[2]
        or abs(answer) < max(0.2, abs(rate * gradient))
        or not rounds_well(answer)
    ):
        return None
    return (
        rf"A pass is predicted by $p = \sigma(w x)$, where $x$ is hours of study above the average. Two students with $x = {x[0]}$ and $x = {x[1]}$ passed, and one with $x = {x[2]}$ failed. "
        f"Start at $w = {w}$, and take one step of gradient descent on the summed cross-entropy, with the learning rate {rate}. What is $w$ then?",
        answer,
        rf"The three probabilities are {listed(p)}, and the targets are 1, 1 and 0. The gradient is $\sum_n (p_n - t_n)\, x_n$, which is ${listed((p - t) * x, ' + ')} = {gradient}$. "
        rf"Step against it: ${w} - {rate} \times {gradient} = {answer}$.",
        {
            "You stepped up the gradient. Descent subtracts it.": w + rate * gradient,
            "You averaged the gradient. This loss is a sum.": w - rate * gradient / 3,
            "You left out the factor x in each term.": w - rate * (p - t).sum(),
        },
    )


@problem
def three_losses(rng: Rng) -> Parts:
    a, t = np.array(whole(rng, -5, 6, 3)) / 2, np.array([1, 0, 0])
    right = sigmoid(np.where(t, a, -a))
    answer = -np.log(right).sum()
    return (
        f"Logistic regression gives three loans the log-odds ${a[0]}$, ${a[1]}$ and ${a[2]}$ of default. Only the first one defaults. What is the summed cross-entropy, with natural logarithms?",
        answer,
        rf"What happened has the probability $\sigma(a)$ for the first loan, and $\sigma(-a)$ for the others: {listed(right)}. Add minus their logarithms: ${listed(-np.log(right), ' + ')} = {answer}$.",
        {
            "That is the log-likelihood. The loss is its negative.": -answer,
            "A loan that was repaid costs −ln(1 − p), and not −ln p.": -np.log(sigmoid(a)).sum(),
            "That is the mean. The question asks for the sum.": answer / 3,
        },
    )


@problem
def busy_hour(rng: Rng) -> Parts | None:
    slow, gap, (x,) = pick(rng, 2, 4, 5), pick(rng, 1, 2, 3, 4), whole(rng, 3, 11, 1)
    prior = pick(rng, 0.1, 0.2, 0.3, 0.4)
    fast = slow + gap
    a = x * log(fast / slow) - gap + logit(prior)
    if not 0.8 < a < 2.5:
        return None
    return (
        f"The calls to a help desk in an hour are Poisson, with the rate {fast} during an outage and {slow} otherwise. An outage has prior probability {prior}. "
        f"This hour had {x} calls. What is the posterior of an outage?",
        sigmoid(a),
        rf"The term $\ln x!$ cancels, so the log-odds is linear in the count: ${x} \ln({fast} / {slow}) - ({fast} - {slow}) + \ln({prior} / {1 - prior}) = {a}$. Its sigmoid is ${sigmoid(a)}$.",
        {
            "You left out each class's −λ. The rates differ, so it does not cancel.": sigmoid(
                a + gap
            ),
            "You left out the priors.": sigmoid(a - logit(prior)),
            "That is the posterior of no outage.": sigmoid(-a),
        },
    )


SITUATIONS = {
    "The classes are close to Gaussian with one covariance, and we have few examples.": (
        "LDA",
        "Its assumption is nearly true, so it needs fewer examples to come near the best boundary.",
    ),
    "We have plenty of examples, and a tenth of one class lies very far out on its own side.": (
        "Logistic regression",
        "The far points are easy to classify, so they add almost nothing to its loss. They drag LDA's mean and inflate its covariance, however many examples we have.",
    ),
    "A straight line separates our small training set, and we need probabilities for new cases.": (
        "LDA",
        "On separable data the weights of logistic regression grow without limit, so its probabilities go to 0 and 1. LDA's weights come from means and a covariance, and stay finite.",
    ),
}


@problem
def which_model_wins(rng: Rng) -> Setting:
    sizes = np.array([1, 4, 16, 64, 256]) * pick(rng, 10, 20, 25)
    floor, lead, start = pick(rng, 4, 6, 8), pick(rng, 4, 6), pick(rng, 6, 8)
    bayes = floor + lead + np.array([start + 2, 4, 2, 0, 0])
    logistic = floor + np.array([lead + start + 10, lead + 8, lead + 2, 2, 0])
    at, cases = pick(rng, 0, 1, 4), pick(rng, 500, 1500, 2000, 2500, 4000)
    better, worse = sorted([int(bayes[at]), int(logistic[at])])
    saved, place = (worse - better) * cases // 100, pick(rng, 0, 1)
    situation = pick(rng, *SITUATIONS)
    winner, reason = SITUATIONS[situation]

    ticks = {float(size): str(size) for size in sizes}
    panel = Panel(
        Axis(sizes[0] / 1.3, sizes[-1] * 1.3, "training examples", ticks, log=True),
        Axis(0, 34, "test error (%)", {n: str(n) for n in range(0, 33, 4)}),
    )
    rule(panel, sizes, range(2, 34, 2))
    curves = [logistic, bayes] if place else [bayes, logistic]
    for name, errors, dashes, marker in zip("12", curves, ("-", "--"), "os", strict=True):
        panel.line(sizes, errors, label=f"curve {name}", dashes=dashes)
        panel.points(sizes, errors, 7, label=f"curve {name}", marker=marker)
    caption = f"At {listed(sizes)} examples, curve 1 has errors of {listed(curves[0])}%, and curve 2 has {listed(curves[1])}%."
    return parts.setting(
        "The figure is a sketch of typical learning curves for Bernoulli naive Bayes and for logistic regression with no penalty, on the same binary features. Its points lie on the grid.",
        parts.choice(
            "Which curve is naive Bayes?",
            {
                f"Curve {i + 1}": f"Curve {i + 1} is the better one with few examples, and levels off at the higher error."
                if i == place
                else "That curve needs more examples, and ends lower. Which model assumes less?"
                for i in range(2)
            },
            right="ab"[place],
        ),
        parts.written(
            "Explain why one model wins with few examples, and the other wins with many.",
            {
                "Naive Bayes estimates each feature's probabilities separately, by counting, so its estimates vary little even in a small sample.": 1,
                "With few examples, logistic regression can fit the noise, and may even separate the training set.": 1,
                "Both have a linear log-odds. If the features are not independent given the class, naive Bayes can settle on poor weights, while logistic regression approaches the weights with the least cross-entropy.": 1,
            },
        ),
        parts.number(
            f"We have {sizes[at]} training examples, and must classify {cases} new cases. How many fewer errors do we expect from the better model than from the worse?",
            saved,
            {
                f"At {sizes[at]} examples, the figure gives errors of {better}% and {worse}%.": 1,
                rf"The difference is ${(worse - better) / 100} \times {cases} = {saved}$ errors.": 1,
            },
            {
                "That is the difference in percentage points. Multiply it by the number of cases, over 100.": worse
                - better,
                "That is the worse model's number of errors. Subtract the better one's.": worse
                * cases
                // 100,
            },
        ),
        parts.written(
            f"Here is another task. {situation} Which suits it better, LDA or logistic regression with no penalty? Say why.",
            {f"{winner} suits it better.": 1, reason: 1},
        ),
        scene=Scene([panel], caption, size=(520, 380)),
    )
