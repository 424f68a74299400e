"""Lecture 8's exercises."""

from typing import Any

from ..._support.arrays import Array
from ...exercises import choice, coding, number

number(
    "cost-threshold",
    0.8,
    mistakes={
        "You swapped the costs. Here a false alarm is the dear mistake, so the threshold is high.": 0.2,
        "That is the threshold on the odds. Turn it into a probability.": 4,
        "That is the threshold for equal costs.": 0.5,
    },
    hints=[
        "Deleting costs 4(1 − p) on average. What does keeping cost?",
        "Find the p at which the two are equal.",
    ],
    why="4(1 − p) = p gives p = 0.8.",
)


@coding(
    "best-action",
    cases=[
        ([0.8, 0.2], [[0, 1], [9, 0]]),
        ([0.95, 0.05], [[0, 1], [9, 0]]),
        ([0.6, 0.4], [[0, 1, 0.2], [1, 0, 0.2]]),
        ([0.3, 0.7], [[0, 5], [1, 0]]),
        ([0.1, 0.9], [[0, 1], [1, 0]]),
        ([0.3, 0.3, 0.4], [[0, 1], [0, 1], [3, 0]]),
        ([0.25, 0.25, 0.5], [[3, 9, 0], [3, 9, 0], [0, 9, 2]]),
    ],
    mistakes={
        "You chose the largest expected loss. Choose the smallest.": lambda p, L: (p @ L).argmax(),
        "Weight each row of the loss matrix by its class's posterior: posterior @ loss.": lambda p, L: (
            L.sum(axis=0).argmin()
        ),
        "You judged each action by its worst term. Its expected loss is the sum of its terms.": lambda p, L: (
            (p[:, None] * L).max(axis=0).argmin()
        ),
        "You chose the most probable class and ignored the losses.": lambda p, L: p.argmax(),
        "You returned the expected loss. Return the action's number, with argmin.": lambda p, L: (
            p @ L
        ).min(),
        "You used the loss matrix transposed. Its rows are classes, so it is posterior @ loss.": lambda p, L: (
            (L @ p).argmin()
        ),
    },
    hints=[
        "Action j costs Σₖ posterior[k] × loss[k, j].",
        "That is a vector times a matrix. Then take the argmin.",
    ],
    why="The posterior averages each column of the loss matrix, and the cheapest column wins.",
)
def choose(posterior: Array, loss: Array) -> Any:
    return (posterior @ loss).argmin()


@coding(
    "new-priors",
    cases=[
        ([0.7, 0.3], [0.4, 0.6], [0.1, 0.9]),
        ([0.2, 0.5, 0.3], [0.5, 0.25, 0.25], [0.0, 0.2, 0.8]),
    ],
    mistakes={
        "The old prior is still in there. Divide it out.": lambda p, a, b: p * b / (p @ b),
        "You did not normalise: the result must sum to 1.": lambda p, a, b: p * b / a,
        "You swapped the old and new priors.": lambda p, a, b: reweight(p, b, a),
    },
    hints=[
        "posterior ÷ old prior is proportional to p(x | Cₖ).",
        "Multiply that by the new prior, and normalise.",
    ],
    why="The class-conditionals are unchanged, so only the prior's factor needs replacing.",
)
def reweight(posterior: Array, old: Array, new: Array) -> Any:
    joints = posterior / old * new
    return joints / joints.sum()


choice(
    "roc-invariance",
    "You multiply a model's log-odds by 10. What changes?",
    {
        "Its ROC curve.": "The cases keep their order, and the ROC curve depends on nothing else.",
        "Its reliability diagram.": "The stated probabilities move toward 0 and 1, while the outcomes stay as they were.",
        "Its error at the threshold ½.": "That threshold is a log-odds of 0, and multiplying changes no sign.",
    },
    right="b",
    hint="Which of these use the probabilities' values, and not only their order or side?",
)

choice(
    "treating-always-costs",
    "An umbrella costs you 1 to carry, whether or not it rains. Without it, rain costs you 4, and a dry day costs nothing. Above what chance of rain should you carry it?",
    {
        "1/5": "That is 1 / (1 + 4), which assumes that a right decision is free. Here you pay for the umbrella on wet days too.",
        "1/4": "Carrying it costs 1, and leaving it costs 4p on average. So carry it when 4p > 1.",
        "1/2": "That picks the more probable weather. It is the best threshold only when the two mistakes cost the same.",
        "3/4": "That is the chance of a dry day at the threshold. Getting wet is the worse mistake, so a small chance of rain is enough.",
    },
    right="b",
    hint="Write down the loss matrix, and then the expected loss of each action.",
)

choice(
    "same-rule-new-clinic",
    "A hospital treats a tumour when a classifier's posterior of malignant, and not benign, is above a threshold. A clinic where cancer is far rarer uses this rule unchanged, with the hospital's priors and threshold. Each class looks the same in both places. Which number is lower in the clinic?",
    {
        "The share of malignant cases that are treated.": "This is the true-positive rate. It depends only on the rule and on how malignant cases look, and neither has changed.",
        "The share of benign cases that are treated.": "This is the false-positive rate. There are more benign cases, but each has the same chance of being treated as before.",
        "The share of treated cases that are malignant.": "This is the precision. Both rates stay the same, but there are far fewer cancers to find among the false alarms.",
    },
    right="c",
    hint="Which of these shares is counted within one true class, and which mixes the two?",
)
