"""Lecture 15's exercises."""

from typing import Any

import numpy as np

from ..._support.arrays import Array
from ...exercises import choice, coding, number, search
from ...special import softmax

number(
    "banana",
    (2 + 2 * 0.25) / (3 + 2),
    mistakes={
        "That is the unsmoothed estimate.": 2 / 3,
        "The last a is followed by the end of the text, so the context a occurs three times.": 2.5
        / 4,
        "The α imaginary letters are shared out as the shorter context predicts. Not all are n.": 4
        / 5,
    },
    hints=["What follows each a?", "count(a, n) is 2, and count(a) is 3."],
    why="(2 + 2 × 0.25) / (3 + 2) = 0.5, between the counts' 2/3 and the shorter context's 1/4.",
)


@coding(
    "chain-rule",
    cases=[
        ([1], [[0.1, 0.9], [0.4, 0.6]]),
        ([1, 2, 2, 1], [[0.1, 0.6, 0.3], [0.2, 0.1, 0.7], [0.3, 0.5, 0.2]]),
        ([1, 2] * 900, [[0.1, 0.6, 0.3], [0.4, 0.3, 0.3], [0.3, 0.5, 0.2]]),
    ],
    mistakes={
        "You left out the end. After the last symbol comes a 0.": lambda text, table: np.log(
            table[np.r_[0, text[:-1]], text]
        ).sum(),
        "You left out the first symbol, whose context is 0.": lambda text, table: np.log(
            table[text, np.r_[text[1:], 0]]
        ).sum(),
        "The row is the context, and the column is the next symbol.": lambda text, table: (
            log_chance(text, table.T)
        ),
        "The product underflows for a long text. Add logarithms.": lambda text, table: np.log(
            np.exp(log_chance(text, table))
        ),
    },
    hints=[
        "Put a 0 at each end of the text.",
        "Each neighbouring pair is a row and a column of the table.",
    ],
    why="A text of T symbols has T + 1 factors. The last one makes the chances of all lengths sum to 1.",
)
def log_chance(text: Array, table: Array) -> Any:
    padded = np.r_[0, text, 0]
    return np.log(table[padded[:-1], padded[1:]]).sum()


@coding(
    "hidden-prior",
    cases=[
        ([[0.9, 0.1], [0.7, 0.3]],),
        ([[0.6, 0.3, 0.1], [0.8, 0.1, 0.1], [0.5, 0.1, 0.4], [0.2, 0.7, 0.1]],),
    ],
    mistakes={
        "After dividing, make each row sum to 1 again.": lambda P: P / P.mean(axis=0),
        "You multiplied by the hidden prior. Divide by it.": lambda P: softmax(
            np.log(P * P.mean(axis=0))
        ),
        "Nothing changed. Average over the texts, which are the rows.": lambda P: P,
    },
    hints=["The hidden prior is the mean of each column.", "Divide by it, and normalise each row."],
    why="It is lecture 8's change of priors, with an estimate of the old prior. The columns' means come closer together, but one division does not make them equal.",
)
def divided_by_prior(P: Array) -> Any:
    ratios = P / P.mean(axis=0)
    return ratios / ratios.sum(axis=1, keepdims=True)


@search(
    "tip-the-text",
    example=[8, 1],
    hints=[
        "Each a adds ln(0.6 / 0.4) to the log-odds, and each b adds ln(0.2 / 0.4).",
        "The sum must pass ln 9.",
    ],
    why="With no context, only the counts matter. One b undoes nearly two a's, because it is the more telling symbol.",
)
def _tip_the_text(counts: Array) -> str | None:
    if (counts < 1).any() or (counts % 1).any():
        return "Give two whole numbers, each at least 1."
    p = softmax(np.log([[0.6, 0.2], [0.4, 0.4]]) @ counts)[0]
    return None if p > 0.9 else f"The posterior of the first class is {p:.3f}."


choice(
    "long-label",
    "A language model can score a class in two ways: by the probability of the text after the class's label, or by that of the label after the text. You reword the label “a bird” as “a feathered animal”, and leave the others. Which score must now pay for the label's own rarer words?",
    {
        "p(text | label).": "The label is given there, so its own probability never enters. It matters only as a guide to the text.",
        "p(label | text).": "The model must write every word of the label, whatever the text was. That lowers the class's hidden prior.",
        "Both, by the same factor.": "Only one of the two has the label on the left of the bar.",
    },
    right="b",
    hint="In which of the two does the model have to write the label?",
)
