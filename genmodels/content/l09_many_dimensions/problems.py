"""Lecture 9's problems."""

from ...exercises import parts, problem
from ..problem_parts import (
    Parts,
    Rng,
    Setting,
    pick,
    whole,
)


@problem
def extra_parameters(rng: Rng) -> Parts:
    K, d = pick(rng, 3, 4, 5, 6, 8, 10), pick(rng, 6, 8, 9, 12, 15, 16, 20, 24, 30, 40)
    each = d * (d + 1) // 2
    return (
        f"A wristband tells {K} activities apart from {d} features. How many more free parameters has QDA than LDA?",
        (K - 1) * each,
        rf"They have the same priors and means. A covariance is symmetric, so it has ${d} \times {d + 1} / 2 = {each}$ free entries. "
        rf"QDA has {K} covariances and LDA has one, so the difference is ${K - 1} \times {each} = {(K - 1) * each}$.",
        {
            "LDA has one covariance too. Subtract it.": K * each,
            "A covariance is symmetric, so count each pair of features once.": (K - 1) * d * d,
            "You left out the variances, on the diagonal.": (K - 1) * (each - d),
        },
    )


@problem
def thin_direction(rng: Rng) -> Parts:
    mean, b, c = pick(rng, 3, 4, 5), pick(rng, 1, 2, 3), pick(rng, 0.1, 0.2)
    gamma, step, a = pick(rng, 0.1, 0.2, 0.3), pick(rng, 2, 3, 4), 3 * mean - b - c
    shrunk = (1 - gamma) * c + gamma * mean
    return (
        rf"A covariance that was fitted to a few wines has the eigenvalues {a}, {b} and {c}. It is shrunk to $(1 - \gamma) \Sigma + \gamma\, (\operatorname{{tr}} \Sigma / d)\, I$, with $\gamma = {gamma}$. "
        f"A wine lies {step} from the mean, along the thinnest direction. What is its squared Mahalanobis distance now?",
        step**2 / shrunk,
        rf"Shrinkage keeps the directions, and moves each eigenvalue toward their mean, ${mean}$. The smallest becomes ${1 - gamma} \times {c} + {gamma} \times {mean} = {shrunk}$. "
        rf"So $\Delta^2 = {step}^2 / {shrunk} = {step**2 / shrunk}$, where it was ${step**2 / c}$.",
        {
            "That is the squared distance before shrinkage.": step**2 / c,
            "You shrank toward I. The target is the mean eigenvalue times I.": step**2
            / ((1 - gamma) * c + gamma),
            "You swapped γ and 1 − γ.": step**2 / (gamma * c + (1 - gamma) * mean),
        },
    )


@problem
def projected_gap(rng: Rng) -> Parts | None:
    (a, c), b, (u, v) = whole(rng, 2, 6, 2), pick(rng, -1, 1), whole(rng, 1, 5, 2)
    p, q = pick(rng, (1, 1), (1, 2), (2, 1), (1, -1), (2, -1), (3, 1))
    gap, spread = p * u + q * v, a * p * p + 2 * b * p * q + c * q * q
    if gap == 0:
        return None
    return (
        f"Two varieties of grape have means that differ by $({u}, {v})$. They share the variances {a} and {c}, and the covariance ${b}$. "
        f"Fisher's criterion $J$ is the squared gap between the projected means, divided by the variance of one projected class. What is it for the direction $w = ({p}, {q})$?",
        gap**2 / spread,
        rf"Along $w$ the means differ by ${p * u} + {q * v} = {gap}$, and the variance is $w^\top \Sigma w = {a * p * p} + {2 * b * p * q} + {c * q * q} = {spread}$. So $J = {gap**2} / {spread} = {gap**2 / spread}$.",
        {
            "Square the gap between the projected means.": gap / spread,
            "You ignored the covariance between the features.": gap**2 / (spread - 2 * b * p * q),
            "You divided by the squared length of w. Divide by the variance along it.": gap**2
            / (p * p + q * q),
        },
    )


@problem
def too_few_spectra(rng: Rng) -> Setting | None:
    K, each, d = pick(rng, 3, 4, 5, 6), pick(rng, 5, 6, 8, 10, 12), pick(rng, 40, 50, 80, 100)
    average, gamma, step = pick(rng, 2, 4, 5, 8), pick(rng, 0.1, 0.2, 0.25), pick(rng, 2, 3, 4)
    N, least = K * each, gamma * average
    if N >= d:
        return None
    return parts.setting(
        f"Each of {K} kinds of oil has {each} measured spectra, and a spectrum has {d} features. The pooled covariance $\\Sigma$ has the trace {average * d}.",
        parts.number(
            r"What is the largest rank that $\Sigma$ can have?",
            N - K,
            {
                f"The deviations of a class from its own mean sum to 0, so they span at most {each - 1} directions.": 1,
                rf"Together the classes span at most ${K} \times {each - 1} = {N - K}$. That is fewer than {d}, so $\Sigma$ has no inverse.": 1,
            },
            {
                "Subtracting a class's mean takes away one direction.": N,
                "Each class has its own mean, so each loses one direction.": N - 1,
                "That is the size of the matrix. There are too few spectra to fill it.": d,
            },
        ),
        parts.number(
            rf"We shrink it to $(1 - \gamma) \Sigma + \gamma\, (\operatorname{{tr}} \Sigma / d)\, I$, with $\gamma = {gamma}$. What is the smallest eigenvalue now?",
            least,
            {
                f"Before shrinkage, the smallest eigenvalue is 0, and the mean eigenvalue is ${average * d} / {d} = {average}$.": 1,
                rf"The smallest becomes ${gamma} \times {average} = {least}$.": 1,
            },
            {
                "You shrank toward I. The target is the mean eigenvalue times I.": gamma,
                "You swapped γ and 1 − γ.": (1 - gamma) * average,
                "You did not divide the trace by d.": least * d,
            },
        ),
        parts.number(
            f"A new spectrum lies {step} from a class's mean, in a direction in which no class's spectra varied. What is its squared Mahalanobis distance after shrinkage?",
            step**2 / least,
            rf"The variance in that direction is the smallest eigenvalue, so $\Delta^2 = {step}^2 / {least} = {step**2 / least}$.",
            {
                "Square the step.": step / least,
                "Divide by the variance, and do not multiply by it.": step**2 * least,
            },
            marks=1,
            follows=lambda b: step**2 / b,
        ),
        parts.written(
            r"A colleague tries ten values of $\gamma$, keeps the one with the least error on the test set, and reports that error. What is wrong, and what should they do?",
            {
                "The best of ten results is partly luck, so the reported error will tend to be too low.": 1,
                r"They should choose $\gamma$ by cross-validation on the training set.": 1,
                "They should then use the test set once, for the chosen model.": 1,
            },
        ),
    )
