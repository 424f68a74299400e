"""Lecture 17's problems."""

from ...exercises import problem
from ...special import logit, sigmoid
from ..problem_parts import Parts, Rng, pick, rounds_well, whole


@problem
def noisy_pixel(rng: Rng) -> Parts | None:
    mean, s, noise, gap = (
        pick(rng, 6, 8, 10),
        pick(rng, 2, 3, 4),
        pick(rng, 1, 2, 3, 5),
        pick(rng, -5, -4, 4, 5, 6),
    )
    kept = s * s / (s * s + noise * noise)
    return (
        f"In handwritten threes, one pixel is Gaussian with mean {mean} and standard deviation {s}. Gaussian noise with a standard deviation of {noise} is added, and the result is {mean + gap}. "
        "Which guess of the clean pixel has the least expected squared error?",
        mean + kept * gap,
        rf"The best guess is the conditional mean. It keeps the share ${s * s} / ({s * s} + {noise * noise}) = {kept}$ of the gap from the mean: ${mean} + {kept} \times {gap} = {mean + kept * gap}$.",
        {
            "You used the standard deviations. The share is a ratio of variances.": mean
            + s / (s + noise) * gap,
            "You kept the noise's share, and not the class's.": mean + (1 - kept) * gap,
            "Shrink toward the class's mean, and not toward 0.": kept * (mean + gap),
        },
    )


@problem
def denoising_error(rng: Rng) -> Parts | None:
    mean, variance, noise, u = (
        pick(rng, 4, 6, 8),
        pick(rng, 2, 3, 6, 12),
        pick(rng, 2, 3, 4),
        pick(rng, 3, 4, 5, 6),
    )
    kept = variance / (variance + noise**2)
    bias, spread = ((1 - kept) * u) ** 2, (kept * noise) ** 2
    if not rounds_well(kept, bias, spread, bias + spread):
        return None
    return (
        f"In one class, a pixel is Gaussian with the mean {mean} and the variance {variance}. Its best denoiser is given a pixel whose clean value is {mean + u}, plus Gaussian noise with a standard deviation of {noise}. "
        "What is its squared error, averaged over the noise?",
        bias + spread,
        rf"It keeps the share ${variance} / ({variance} + {noise**2}) = {kept}$. The pull toward the mean costs $({1 - kept} \times {u})^2 = {bias}$, and the noise that gets through costs $({kept} \times {noise})^2 = {spread}$. Together, ${bias + spread}$.",
        {
            "That is the pull toward the mean alone. Some noise gets through too.": bias,
            "That is the noise alone. The guess is also pulled toward the mean.": spread,
            "That is the average over the class's own pixels. This one is given.": kept * noise**2,
        },
    )


@problem
def ink_or_paper(rng: Rng) -> Parts | None:
    ink, prior, noise, (z,) = (
        pick(rng, 8, 10, 12, 16),
        pick(rng, 0.2, 0.3, 0.4),
        pick(rng, 4, 5, 6, 8),
        whole(rng, 2, 12, 1),
    )
    evidence = (z * z - (z - ink) ** 2) / (2 * noise**2)
    r = sigmoid(evidence + logit(prior))
    if not 0.3 < r < 0.9:
        return None
    return (
        f"A pixel is exactly {ink} if it is inked, which has the probability {prior}, and is otherwise exactly 0. Gaussian noise with a standard deviation of {noise} is added, and the result is {z}. "
        "What is the conditional mean of the clean pixel?",
        ink * r,
        rf"This is a mixture of two components with no spread. The log-odds of ink is $({z * z} - {(z - ink) ** 2}) / (2 \times {noise**2}) + \ln({prior} / {1 - prior}) = {evidence + logit(prior)}$, so its responsibility is ${r}$. "
        rf"The mean is ${r} \times {ink} = {ink * r}$.",
        {
            "That is the posterior of ink. Average the two values with it.": r,
            "You left out the prior.": ink * sigmoid(evidence),
            "That is the mean before the pixel was seen.": ink * prior,
        },
    )
