"""Lecture 7's exercises."""

from typing import Any

import numpy as np

from ..._support.arrays import Array
from ...exercises import choice, coding, derivation, number

number(
    "count-parameters",
    92,
    mistakes={
        "You left out the priors: three classes add 2.": 90,
        "The priors sum to 1, so only 2 of the 3 are free.": 93,
        "Each feature's four probabilities sum to 1, so only 3 are free.": 122,
        "Probabilities that sum to 1 have one fewer free parameter: 3 a feature, and 2 priors.": 123,
        "You counted all four probabilities of a feature, though only 3 are free, and left out the priors.": 120,
        "That is the count without the naive assumption.": 3 * (4**10 - 1) + 2,
    },
    hints=[
        "How many free numbers describe one feature in one class?",
        "Multiply by features and classes, then add the priors.",
    ],
    why="3 classes × 10 features × 3 free probabilities, and 2 free priors.",
)


@coding(
    "laplace",
    cases=[([3, 0, 1], 1.0), ([0, 0, 0], 2.0), ([6, 3, 0, 1], 0.5), ([2, 2, 1, 0, 5], 0.0)],
    mistakes={
        "You used no smoothing, so an unseen word gets probability 0.": lambda c, a: c / c.sum(),
        "You added α above but not below, so these do not sum to 1.": lambda c, a: (
            (c + a) / c.sum()
        ),
        "The total grows by α for every word, not by α once.": lambda c, a: (c + a) / (c.sum() + a),
        "2α is for a feature with two values. Here there is an α for every word.": lambda c, a: (
            (c + a) / (c.sum() + 2 * a)
        ),
        "You always add 1. Add alpha.": lambda c, a: laplace(c, 1),
    },
    hints=[
        "Pretend that every word was seen α more times.",
        "Divide the new counts by their own sum.",
    ],
    why="The pretended counts join the total too, so the probabilities still sum to 1.",
)
def laplace(counts: Array, alpha: float) -> Any:
    return (counts + alpha) / (counts + alpha).sum()


@coding(
    "bernoulli-joint",
    cases=[
        ([1, 0], [0.8, 0.3], 0.4),
        ([0, 0, 0], [0.5, 0.1, 0.9], 0.5),
        ([1, 0] * 400, [0.01, 0.2] * 400, 0.3),
    ],
    mistakes={
        "You ignored the absent words. In the Bernoulli model each one contributes ln(1 − θ).": lambda x, t, p: (
            x @ np.log(t) + np.log(p)
        ),
        "You left out the prior.": lambda x, t, p: bernoulli_log_joint(x, t, 1),
        "You swapped present and absent: θ is the chance that a word is present.": lambda x, t, p: (
            bernoulli_log_joint(1 - x, t, p)
        ),
        "A product of many probabilities underflows to 0. Add their logs instead.": lambda x, t, p: (
            np.log(np.exp(bernoulli_log_joint(x, t, p)))
        ),
        "That is the joint. Return its logarithm, as a sum of logs.": lambda x, t, p: np.exp(
            bernoulli_log_joint(x, t, p)
        ),
    },
    hints=[
        "A present word contributes ln θ. What does an absent one contribute?",
        "x ln θ + (1 − x) ln(1 − θ) covers both cases.",
    ],
    why="Every word in the vocabulary gives evidence, whether it appears or not.",
)
def bernoulli_log_joint(x: Array, theta: Array, prior: float) -> Any:
    return np.log(prior) + x @ np.log(theta) + (1 - x) @ np.log(1 - theta)


choice(
    "height-and-words",
    "The classes are children and adults. The features are a person's height, and how many words they know. Which finding would show that the naive assumption is false?",
    {
        "Among all people, the taller know more words.": "Mixing the two classes can cause that alone, even if the features are independent within each.",
        "Among children, the taller know more words.": "That is a dependence within one class. Older children are taller and know more words, and the class does not tell us their age.",
        "Adults are taller, and also know more words.": "Each feature may depend on the class. That is what makes it useful.",
    },
    right="b",
    hint="The assumption is about people who are in the same class.",
)

choice(
    "unseen-colour",
    "A feature is one of four colours. A class has six examples, and none of them is red. With add-one smoothing (α = 1), what is the estimate of p(red | class)?",
    {
        "1/10": "Each of the four colours gets one more count, so red has 1 out of 6 + 4.",
        "1/8": "Adding 2 to the total is right for a yes-or-no feature. This one has four values.",
        "1/7": "That gives an extra count to red alone. Every colour gets one.",
    },
    right="a",
    hint="After smoothing, the four estimates must still sum to 1.",
)

choice(
    "two-thermometers",
    "The priors are equal. A patient's temperature adds 2 to the log-odds of illness, and a blood test subtracts 3. By mistake, the table has the temperature in both °C and °F. What log-odds does naive Bayes give?",
    {
        "−2": "That doubles all of the evidence. Only the temperature has a copy.",
        "−1": "That is the log-odds without the copy. Naive Bayes cannot notice that two columns say the same thing.",
        "+1": "It adds 2 + 2 − 3. Copying one feature among several can change a decision, even with equal priors.",
    },
    right="c",
    hint="Each column adds its own evidence, whatever its units.",
)

choice(
    "conditional-independence",
    "Over all emails, “free” and “money” are strongly correlated. Does that break naive Bayes's assumption?",
    {
        "Yes: it assumes that words are independent.": "It assumes that only within each class. Mixing the classes creates correlation.",
        "No: the assumption always holds.": "It is an assumption, and usually a false one. This fact just does not test it.",
        "It may not: look within each class.": "If both words are commoner in spam, they are correlated overall even when they are independent given the class.",
    },
    right="c",
    hint="Independent given what?",
)


derivation(
    "naive-bayes-log-odds",
    r"Word $j$ is present in class $k$ with the probability $\theta_{kj}$. Show that the log-odds of the Bernoulli model is linear in the $x_j$.",
    symbols={"x_j": "binary", "theta1_j theta2_j": "probability", "p1 p2": "prior"},
    start="sum_j (x_j ln(theta1_j / theta2_j) + (1 - x_j) ln((1 - theta1_j) / (1 - theta2_j))) + ln(p1/p2)",
    steps="""
        let b_j = ln((1 - theta1_j) / (1 - theta2_j))
        = sum_j (x_j ln(theta1_j / theta2_j) - x_j b_j + b_j) + ln(p1/p2)  # multiply out
        = sum_j x_j (ln(theta1_j / theta2_j) - b_j) + sum_j b_j + ln(p1/p2)
    """,
    goal="each power of x_j has one term",
    hints=[
        "Multiply out the bracket 1 − xⱼ. To save typing, give the long logarithm a name, on a line such as b_j = ….",
        "Take xⱼ out of the two terms that have it.",
    ],
    why="What multiplies xⱼ is the weight of word j. The other terms are w₀, which is the log-odds of an email with none of the words.",
)

derivation(
    "multinomial-log-odds",
    "In the multinomial model, $x_j$ counts word $j$, and the factorials are the same in both classes. Show that the log-odds is linear in the counts.",
    symbols={"x_j": "count", "theta1_j theta2_j": "probability", "p1 p2": "prior"},
    start="ln(p1 prod_j theta1_j^x_j) - ln(p2 prod_j theta2_j^x_j)",
    steps="""
        = sum_j x_j ln(theta1_j) - sum_j x_j ln(theta2_j) + ln(p1/p2)  # the ln of a product is a sum
        = sum_j x_j ln(theta1_j / theta2_j) + ln(p1/p2)
    """,
    goal="each power of x_j has one term",
    hints=[
        "The ln of a product is a sum, and ln(θˣ) = x ln θ.",
        "Join the two sums, and take xⱼ out.",
    ],
    why="A word with xⱼ = 0 adds nothing. In the Bernoulli model, its absence would count as evidence.",
)

derivation(
    "poisson-log-odds",
    r"In a naive Bayes model, the count $x_j$ of word $j$ is Poisson, with the rate $\lambda_{kj}$ in class $k$. The priors are equal, and the factorials have cancelled. Show that this log-odds is linear.",
    symbols={"x_j": "count", "lambda1_j lambda2_j": "positive"},
    start="sum_j (ln(lambda1_j^x_j e^-lambda1_j) - ln(lambda2_j^x_j e^-lambda2_j))",
    steps="""
        = sum_j (x_j ln(lambda1_j) - lambda1_j - x_j ln(lambda2_j) + lambda2_j)
        = sum_j x_j ln(lambda1_j / lambda2_j) - sum_j (lambda1_j - lambda2_j)
    """,
    goal="each power of x_j has one term",
    hints=["ln(λˣ e^(−λ)) = x ln λ − λ.", "Take xⱼ out of the two terms that have it."],
    why="The weights are log-ratios, as in the multinomial model. The intercept favours the class with the smaller total rate, so an email's length is now evidence too.",
)
