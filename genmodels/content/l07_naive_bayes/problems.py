"""Lecture 7's problems."""

from math import exp, log, sqrt

import numpy as np

from ..._support.arrays import Array
from ...exercises import parts, problem
from ...figures import Axis, Panel, Scene
from ...gaussian import gaussian_logpdf
from ...special import logit, sigmoid
from ..problem_parts import (
    Parts,
    Rng,
    Setting,
    listed,
    pick,
    rounds_well,
    whole,
)


@problem
def smoothed_message(rng: Rng) -> Parts | None:
    spam, ham = np.array(whole(rng, 0, 9, 3)), np.array(whole(rng, 0, 9, 3))
    prior = pick(rng, 0.2, 0.3, 0.4, 0.6)
    p, q = (spam + 1) / (spam.sum() + 3), (ham + 1) / (ham.sum() + 3)
    one, two = prior * p[0] ** 2 * p[1], (1 - prior) * q[0] ** 2 * q[1]
    a = log(one / two)
    if not -0.5 < a < 2.5 or min(spam.sum(), ham.sum()) < 5:
        return None
    return (
        f"A filter knows three words: win, now and lunch. In spam it has counted them {listed(spam)} times, and in real mail {listed(ham)} times. The prior of spam is {prior}. "
        "With the multinomial model and add-one smoothing, what is the posterior that “win win now” is spam?",
        sigmoid(a),
        f"Add 1 to each count, and so 3 to each total. Then win and now have ${spam[0] + 1}/{spam.sum() + 3}$ and ${spam[1] + 1}/{spam.sum() + 3}$ in spam, and ${ham[0] + 1}/{ham.sum() + 3}$ and ${ham[1] + 1}/{ham.sum() + 3}$ in real mail. "
        f"Multiply each prior by win's twice and now's once. The joints are ${one}$ and ${two}$, and the first one's share is ${sigmoid(a)}$.",
        {
            "You counted win once. The multinomial model counts every occurrence.": sigmoid(
                a - log(p[0] / q[0])
            ),
            "You left out the priors.": sigmoid(a - logit(prior)),
            "You added 1 to each total. Add 1 for each word of the vocabulary.": sigmoid(
                a + 3 * log((spam.sum() + 3) / (spam.sum() + 1) * (ham.sum() + 1) / (ham.sum() + 3))
            ),
        },
    )


@problem
def absent_symptom(rng: Rng) -> Parts:
    prior, fever, cough = (
        pick(rng, 0.1, 0.2, 0.3),
        pick(rng, 0.7, 0.8, 0.9),
        pick(rng, 0.6, 0.7, 0.8),
    )
    cold_fever, cold_cough = pick(rng, 0.1, 0.2, 0.3), pick(rng, 0.3, 0.4, 0.5)
    flu, cold = prior * fever * (1 - cough), (1 - prior) * cold_fever * (1 - cold_cough)
    a, answer = log(flu / cold), flu / (flu + cold)
    return (
        f"A patient has flu, with prior probability {prior}, or else a cold. Fever and cough have the probabilities {fever} and {cough} with flu, and {cold_fever} and {cold_cough} with a cold. "
        "This patient has a fever and no cough. What posterior does naive Bayes give to flu?",
        answer,
        rf"An absent symptom has one minus its probability. The joints are ${prior} \times {fever} \times {1 - cough} = {flu}$ and ${1 - prior} \times {cold_fever} \times {1 - cold_cough} = {cold}$. "
        f"So the posterior is ${flu} / {flu + cold} = {answer}$.",
        {
            "You ignored the cough. Its absence is evidence too.": sigmoid(
                logit(prior) + log(fever / cold_fever)
            ),
            "You left out the priors.": sigmoid(a - logit(prior)),
            "That is the joint. Divide it by the evidence.": flu,
        },
    )


@problem
def word_weight(rng: Rng) -> Parts:
    N, M, n, m = (
        pick(rng, 18, 28, 38),
        pick(rng, 23, 48, 58),
        pick(rng, 6, 8, 11, 14),
        pick(rng, 0, 1, 2),
    )
    p, q = (n + 1) / (N + 2), (m + 1) / (M + 2)
    answer = logit(p) - logit(q)
    return (
        f"The word “prize” is in {n} of {N} spam emails, and in {m} of {M} real ones. Fit Bernoulli naive Bayes with add-one smoothing. "
        "How much higher is the log-odds of spam for an email with the word than for the same email without it?",
        answer,
        f"The word is present or absent, so smoothing adds 2 to each total: it has ${n + 1}/{N + 2}$ in spam, and ${m + 1}/{M + 2}$ in real mail. "
        f"Its presence adds the logarithm of their ratio, ${log(p / q)}$. Its absence would add that of their complements, ${log((1 - p) / (1 - q))}$. The difference is ${answer}$.",
        {
            "That is what its presence adds. Its absence adds something too, which you must subtract.": log(
                p / q
            ),
            "You took logarithms to base 10. Use ln.": answer / log(10),
            "That is the factor on the odds. Take its logarithm.": exp(answer),
        },
    )


@problem
def counted_twice(rng: Rng) -> Parts | None:
    prior, ratio, copies = (
        pick(rng, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25),
        pick(rng, 1.5, 2, 2.5, 3, 4, 5),
        pick(rng, 2, 3, 4),
    )
    odds = prior / (1 - prior)
    naive, true = odds * ratio**copies, odds * ratio
    answer, truth = naive / (1 + naive), true / (1 + true)
    if answer > 0.95 or not rounds_well(naive, 1 + naive, answer):
        return None
    return (
        f"A machine is faulty with prior probability {prior}. Its warning light is on, which is {ratio} times as likely with a fault as without. "
        f"By mistake, a table holds the light in {copies} identical columns. What posterior of a fault does naive Bayes give?",
        answer,
        rf"Naive Bayes takes each column for new evidence. The odds are $({prior} / {1 - prior}) \times {ratio}^{copies} = {naive}$, which is a probability of ${answer}$. The true posterior is ${truth}$.",
        {
            "That is the true posterior. Naive Bayes counts every copy.": truth,
            "Those are the odds. Turn them into a probability.": naive,
        },
    )


def _fitted_plot(title: str, means: Array, covariances: Array) -> Panel:
    """Two equally common Gaussian classes, and their boundary."""
    panel = Panel(Axis(-6, 6, "x₁", {}), Axis(-6, 6, "x₂", {}), title, equal=True)
    for k in range(2):
        panel.ellipses(means[k], covariances[k], [1.5], k=k, dashes="--", width=1.2)
        panel.points(means[k, 0], means[k, 1], 6, k=k)
    one, two = (gaussian_logpdf(panel.grid(), means[k], covariances[k]) for k in range(2))
    panel.line(*panel.contour(one - two, 0), label="boundary")
    return panel


@problem
def match_the_plots(rng: Rng) -> Setting:
    (K,), (d,) = whole(rng, 3, 10, 1), whole(rng, 5, 30, 1)
    sign, rise, (a, c) = pick(rng, -1, 1), pick(rng, -1, 0, 1), pick(rng, (3, 6), (6, 3), (3, 5))
    b, e = sign * pick(rng, 0.75, 0.85) * sqrt(a * c), -sign * pick(rng, 0.8, 1)
    means = np.array([[-2, -rise], [2, rise]])
    own = np.array([[[a, b], [b, c]], [[1, e], [e, 2]]])
    fits = {"LDA": np.array([own.mean(axis=0)] * 2), "QDA": own, "naive Bayes": own * np.eye(2)}
    order = [list(fits)[i] for i in rng.permutation(3)]
    plots = [_fitted_plot(f"Plot {n}", means, fits[name]) for n, name in enumerate(order, 1)]
    seen = {
        "LDA": "Its two ellipses have the same shape, and its boundary is straight.",
        "QDA": "Its ellipses are tilted, and differ in shape.",
        "naive Bayes": "The axes of its ellipses are parallel to the axes of the plot.",
    }
    options = {f"Plot {n}": f"Plot {n} is {name}. {seen[name]}" for n, name in enumerate(order, 1)}
    caption = " ".join(f"Plot {n}: {seen[name]}" for n, name in enumerate(order, 1))
    return parts.setting(
        "LDA, QDA and Gaussian naive Bayes were fitted to the same data. Each plot shows one of the models: its means, a contour of each class's density, and its boundary.",
        parts.choice(
            "Which plot shows naive Bayes?", options, right="abc"[order.index("naive Bayes")]
        ),
        parts.choice("Which plot shows QDA?", options, right="abc"[order.index("QDA")]),
        parts.written(
            "Say what each of the three models assumes about the covariances, and how its plot shows that.",
            {
                "LDA shares one covariance between the classes, so its ellipses have one shape and its boundary is straight.": 1,
                "Naive Bayes gives each class a diagonal covariance, so its ellipses are not tilted. Its boundary can curve, because the variances differ between the classes.": 1,
                "QDA gives each class a full covariance, so each ellipse has its own shape and tilt, and the boundary can curve.": 1,
            },
        ),
        parts.number(
            f"Another data set has {K} classes and {d} features. How many free parameters has Gaussian naive Bayes there, with the priors?",
            2 * K * d + K - 1,
            {
                rf"Each class has a mean and a variance for each feature, which makes $2 \times {K} \times {d} = {2 * K * d}$.": 1,
                f"The priors sum to 1, so {K - 1} of them are free. The total is {2 * K * d + K - 1}.": 1,
            },
            {
                "The priors sum to 1, so one of them is not free.": 2 * K * d + K,
                "You left out the priors.": 2 * K * d,
                "Each class has its own variances.": K * d + d + K - 1,
            },
        ),
        scene=Scene(plots, caption, "ABC", size=(680, 290)),
    )


@problem
def unseen_word(rng: Rng) -> Setting | None:
    N, M = pick(rng, 8, 18), pick(rng, 18, 23, 38, 48)
    (prize, meeting), (usual,) = whole(rng, 1, 6, 2), whole(rng, 8, 15, 1)
    spam_prize, spam_meeting = (prize + 1) / (N + 2), (meeting + 1) / (N + 2)
    real_prize, real_meeting = 1 / (M + 2), (usual + 1) / (M + 2)
    prior = pick(rng, 0.1, 0.2, 0.3, 0.4)
    spam = prior * spam_prize * (1 - spam_meeting)
    real = (1 - prior) * real_prize * (1 - real_meeting)
    answer = spam / (spam + real)
    if answer > 0.95 or spam_meeting >= real_meeting:
        return None
    return parts.setting(
        f"Of {N} spam emails, {prize} had the word “prize” and {meeting} had “meeting”. Of {M} real emails, none had “prize” and {usual} had “meeting”. "
        f"Fit Bernoulli naive Bayes to these two words, with add-one smoothing. Take the prior of spam to be {prior}. A new email has “prize”, and does not have “meeting”.",
        parts.number(
            "Estimate the probability that a real email has “prize”.",
            real_prize,
            f"Add 1 to the count, and 2 to the total: $1 / {M + 2} = {real_prize}$.",
            {
                "That is the estimate without smoothing.": 0,
                "The word is present or absent, so add 2 to the total.": 1 / (M + 1),
            },
            marks=1,
        ),
        parts.number(
            "Find the joint probability of spam and the new email.",
            spam,
            {
                f"In spam, “prize” has ${prize + 1} / {N + 2} = {spam_prize}$, and “meeting” has ${meeting + 1} / {N + 2} = {spam_meeting}$.": 1,
                rf"An absent word has one minus its probability, so the joint is ${prior} \times {spam_prize} \times {1 - spam_meeting} = {spam}$.": 1,
            },
            {
                "You ignored “meeting”. Its absence is evidence too.": prior * spam_prize,
                "That is the class-conditional. Multiply it by the prior.": spam / prior,
            },
        ),
        parts.number(
            "Find the posterior that the new email is spam.",
            answer,
            {
                rf"The joint with real mail is ${1 - prior} \times {real_prize} \times {1 - real_meeting} = {real}$.": 1,
                f"The posterior is ${spam} / ({spam} + {real}) = {answer}$.": 1,
            },
            {
                "Those are the odds. Divide by the sum of the joints.": spam / real,
                "That is the posterior of real mail.": 1 - answer,
            },
            follows=lambda a, b: b / (b + (1 - prior) * a * (1 - real_meeting)),
        ),
        parts.written(
            "What would the posterior be without smoothing? Explain why that is a fault in a filter that knows many words.",
            {
                "“Prize” would have the probability 0 in real mail, so the posterior of spam would be exactly 1.": 1,
                "One factor of 0 makes the whole product 0. A word that one class happened to lack would overrule all the other words.": 1,
            },
        ),
    )
