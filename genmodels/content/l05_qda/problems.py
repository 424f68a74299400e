"""Lecture 5's problems."""

from math import isclose, log, sqrt

from ...exercises import parts, problem
from ...figures import Scene
from ...special import logit, sigmoid
from ..problem_parts import (
    Parts,
    Rng,
    Setting,
    feature_plane,
    matrix,
    pick,
    rounds_well,
    shuffled,
    whole,
)


@problem
def worn_drill(rng: Rng) -> Parts | None:
    s, times, prior = (
        pick(rng, 2, 3, 4, 5, 6, 8, 10),
        pick(rng, 1.5, 2, 2.5, 3, 4),
        pick(rng, 0.6, 0.7, 0.75, 0.8, 0.9),
    )
    t = s * times
    curve, top = (1 / s**2 - 1 / t**2) / 2, log(times) + logit(prior)
    if not rounds_well(curve, top, top / curve, sqrt(top / curve)):
        return None
    return (
        f"The error in a hole's width is Gaussian with mean 0. Its standard deviation is {s} microns for a sharp drill, and {t:g} for a worn one. "
        f"A drill is sharp with prior probability {prior}. Above what positive error is a worn drill the more probable?",
        sqrt(top / curve),
        rf"At $x = 0$ the log-odds of sharp is $\ln({t} / {s}) + \ln({prior} / {1 - prior}) = {top}$. It falls by $\frac12 (1 / {s * s} - 1 / {t * t})\, x^2 = {curve}\, x^2$. "
        rf"So it is 0 at $x = \sqrt{{{top} / {curve}}} = {sqrt(top / curve)}$.",
        {
            "You left out the priors.": sqrt(log(times) / curve),
            "You left out each class's −ln σ, the price of being wide.": sqrt(logit(prior) / curve),
            "That is the square of the threshold.": top / curve,
            "You left out the half in −½ Δ².": sqrt(top / curve / 2),
        },
    )


@problem
def two_bakers(rng: Rng) -> Parts | None:
    (m, n, x), (s, t) = whole(rng, 490, 510, 3), whole(rng, 3, 10, 2)
    prior = pick(rng, 0.3, 0.4, 0.6, 0.75)
    distance, width = (((x - n) / t) ** 2 - ((x - m) / s) ** 2) / 2, log(t / s)
    a = distance + width + logit(prior)
    if not -0.5 < a < 2.5:
        return None
    return (
        f"The masses of one baker's loaves are Gaussian, with mean {m} g and standard deviation {s} g. Another's have mean {n} g and standard deviation {t} g. "
        f"The first bakes {100 * prior:g}% of the loaves. One weighs {x} g. What is the probability that the first baked it?",
        sigmoid(a),
        rf"The squared distances are $\Delta_1^2 = ({x - m} / {s})^2$ and $\Delta_2^2 = ({x - n} / {t})^2$. The log-odds has three terms: $\frac12 (\Delta_2^2 - \Delta_1^2) = {distance}$, "
        rf"then $\ln({t} / {s}) = {width}$, then $\ln({prior} / {1 - prior}) = {logit(prior)}$. They sum to ${a}$, whose sigmoid is ${sigmoid(a)}$.",
        {
            "You left out each class's −ln σ. With unequal spreads it does not cancel.": sigmoid(
                a - width
            ),
            "You left out the priors.": sigmoid(a - logit(prior)),
            "That is the other baker's posterior.": sigmoid(-a),
        },
    )


@problem
def target_radius(rng: Rng) -> Parts | None:
    s, t = pick(rng, 1, 2, 4, 5, 10), pick(rng, 2, 4, 5, 10, 20)  # each 1 / σ² is a short decimal
    prior = pick(rng, 0.5, 0.6, 0.7, 0.75, 0.8, 0.9)
    if t <= s:
        return None
    curve, top = (1 / s**2 - 1 / t**2) / 2, 2 * log(t / s) + logit(prior)
    if not rounds_well(top, top / curve, sqrt(top / curve)):
        return None
    return (
        f"Two archers' arrows land as round Gaussians about the centre of a target. In each of the two directions, the expert's standard deviation is {s} cm, and the novice's is {t} cm. "
        f"The expert shoots {100 * prior:g}% of the arrows. QDA's boundary is a circle. What is its radius, in cm?",
        sqrt(top / curve),
        rf"In two dimensions $-\frac12 \ln|\Sigma| = -2 \ln \sigma$. So at the centre the expert's log-odds is $2 \ln({t} / {s}) + \ln({prior} / {1 - prior}) = {top}$. "
        rf"It falls by $\frac12 (1 / {s * s} - 1 / {t * t})\, r^2 = {curve}\, r^2$, and is 0 at $r = {sqrt(top / curve)}$.",
        {
            "That is the threshold in one dimension. In two, |Σ| is σ⁴.": sqrt(
                (top - log(t / s)) / curve
            ),
            "You left out the half in −½ ln|Σ|.": sqrt((top + 2 * log(t / s)) / curve),
            "That is the square of the radius.": top / curve,
        },
    )


@problem
def qda_in_the_plane(rng: Rng) -> Setting | None:
    a, c = pick(rng, (1, 2), (1, 4), (1, 5), (2, 4), (2, 5), (2, 10), (4, 10))
    b, d, prior = pick(rng, 1, 2, 4, 5), pick(rng, 1, 2, 4, 5), pick(rng, 0.6, 0.7, 0.75, 0.8)
    first, second = (1 / c - 1 / a) / 2, (1 / d - 1 / b) / 2
    widths = log(c * d / (a * b)) / 2
    w0 = widths + logit(prior)
    if widths <= 0 or abs(second) < 0.1 or w0 > 20 * min(-first, abs(second)):
        return None
    if isclose(first, second):  # a student would look for a circle among the options
        return None

    across, up = sqrt(w0 / -first), sqrt(w0 / abs(second))
    solved = feature_plane(-6, 6)
    solved.line(*solved.contour(solved.grid() ** 2 @ [first, second], -w0), label="boundary")
    solved.text(0.5, 0.5, "C₁")
    solved.text(5.5, 0.5, "C₂")
    solved.text(-5.5, 0.5, "C₂")
    if second < 0:
        conic, signs, rival = "An ellipse", "the same sign", "A hyperbola"
        shape = rf"It is a closed curve, which crosses the $x_2$ axis at $\pm {up}$."
    else:
        conic, signs, rival = "A hyperbola", "opposite signs", "An ellipse"
        shape = "It has two branches, which bend away from the $x_2$ axis and never cross it."
    return parts.setting(
        rf"Two Gaussian classes both have the mean $(0, 0)$. Their covariances are $\Sigma_1 = {matrix(a, 0, b)}$ and $\Sigma_2 = {matrix(c, 0, d)}$, and the prior of $C_1$ is {prior}. "
        r"The log-odds of $C_1$ is $A_{11} x_1^2 + A_{22} x_2^2 + w_0$.",
        parts.number(
            "Find $A_{11}$.",
            first,
            rf"Use $A = \frac12 (\Sigma_2^{{-1}} - \Sigma_1^{{-1}})$. So $A_{{11}} = \frac12 (1 / {c} - 1 / {a}) = {first}$.",
            {
                "The sign is wrong. A is ½ (Σ₂⁻¹ − Σ₁⁻¹).": -first,
                "You left out the half in −½ Δ².": 2 * first,
            },
            marks=1,
        ),
        parts.number(
            "Find $w_0$.",
            w0,
            {
                rf"The determinants give $-\frac12 \ln({a * b} / {c * d}) = {widths}$.": 1,
                rf"The priors add $\ln({prior} / {1 - prior}) = {logit(prior)}$, so $w_0 = {w0}$.": 1,
            },
            {
                "You left out the priors.": widths,
                "You left out each class's −½ ln|Σ|. With unequal covariances it does not cancel.": logit(
                    prior
                ),
                "You left out the half in −½ ln|Σ|.": w0 + widths,
            },
        ),
        parts.number(
            "At what positive $x_1$ does the boundary cross the $x_1$ axis?",
            across,
            {
                "On that axis $x_2 = 0$, so the boundary has $A_{11} x_1^2 + w_0 = 0$.": 1,
                rf"So $x_1 = \sqrt{{{w0} / {-first}}} = {across}$.": 1,
            },
            {
                "That is the square of x₁. Take its root.": across**2,
                "That is the negative crossing.": -across,
            },
            follows=lambda a, b: sqrt(-b / a),
        ),
        shuffled(
            rng,
            "What kind of curve is the boundary?",
            {
                conic: f"$A_{{22}} = {second}$, so the eigenvalues of $A$ have {signs}.",
                rival: "Find $A_{22}$, and compare its sign with that of $A_{11}$.",
                "A parabola": "That needs one eigenvalue of $A$ to be 0.",
                "A straight line": "The covariances differ, so the quadratic terms do not cancel.",
            },
        ),
        parts.written(
            "Sketch the boundary on the axes, and label each region with its class.",
            {
                rf"It is symmetric about both axes, and crosses the $x_1$ axis at $\pm {across}$.": 1,
                shape: 1,
                "The region that holds the origin is $C_1$, because $w_0$ is positive. The rest is $C_2$.": 1,
            },
            scene=Scene([solved], f"{conic}, with C₁ at the origin.", size=(400, 400)),
        ),
        scene=Scene([feature_plane(-6, 6)], "Blank axes for your sketch.", size=(400, 400)),
    )


@problem
def two_thresholds(rng: Rng) -> Setting | None:
    narrow, wide = pick(rng, (1, 2), (1, 4), (1, 5), (2, 4), (2, 5), (2, 10), (4, 10), (5, 20))
    mean, prior = pick(rng, 2, 3, 4, 5, 6), pick(rng, 0.6, 0.7, 0.75, 0.8)
    curve, w = (1 / wide - 1 / narrow) / 2, -mean / wide
    distance, widths = mean**2 / (2 * wide), log(wide / narrow) / 2
    w0 = distance + widths + logit(prior)
    root = sqrt(w * w - 4 * curve * w0)
    low, high = (root - w) / (2 * curve), (-root - w) / (2 * curve)
    if w0 < 2.1 or not rounds_well(w0, low):
        return None
    return parts.setting(
        f"The error of a clock, in seconds a day, is Gaussian. Good clocks ($C_1$) have the mean 0 and the variance {narrow}. Faulty clocks ($C_2$) have the mean {mean} and the variance {wide}. "
        f"A clock is good with prior probability {prior}. The log-odds of $C_1$ is $A x^2 + w x + w_0$.",
        parts.number(
            "Find $A$.",
            curve,
            rf"$A = \frac12 (1 / \sigma_2^2 - 1 / \sigma_1^2) = \frac12 (1 / {wide} - 1 / {narrow}) = {curve}$.",
            {
                "The sign is wrong. The narrow class must lose far from its mean.": -curve,
                "You left out the half in −½ Δ².": 2 * curve,
            },
            marks=1,
        ),
        parts.number(
            "Find $w$.",
            w,
            rf"$w = \mu_1 / \sigma_1^2 - \mu_2 / \sigma_2^2 = 0 - {mean} / {wide} = {w}$.",
            {
                "The sign is wrong. Subtract the term of C₂ from that of C₁.": -w,
                "Divide each mean by its own class's variance.": -mean / narrow,
            },
            marks=1,
        ),
        parts.number(
            "Find $w_0$.",
            w0,
            {
                rf"The means give $\mu_2^2 / (2 \sigma_2^2) = {distance}$, and the variances give $\frac12 \ln({wide} / {narrow}) = {widths}$.": 1,
                rf"The priors add $\ln({prior} / {1 - prior}) = {logit(prior)}$, so $w_0 = {w0}$.": 1,
            },
            {
                "You left out each class's −ln σ. With unequal spreads it does not cancel.": w0
                - widths,
                "You left out the priors.": distance + widths,
            },
        ),
        parts.number(
            "The classes tie at two values of $x$. Find the negative one.",
            low,
            {
                rf"Solve $A x^2 + w x + w_0 = 0$. Here $\sqrt{{w^2 - 4 A w_0}} = {root}$.": 1,
                rf"The roots are $({-w} \pm {root}) / ({2 * curve})$, which are ${low}$ and ${high}$.": 1,
            },
            {
                "That is the positive threshold.": high,
                "The formula for the roots divides by 2A, and not by A.": 2 * low,
            },
            follows=lambda a, b, c: (sqrt(b * b - 4 * a * c) - b) / (2 * a),
        ),
        parts.written(
            "Below that threshold, a clock is nearer to the mean of the good clocks, and yet QDA calls it faulty. Explain why, and say what LDA would call a clock with a very negative error.",
            {
                "The faulty clocks have the larger variance, so their density falls more slowly, and it is the higher one far out on both sides.": 1,
                "LDA shares one variance and has only one threshold, so it would call that clock good.": 1,
            },
        ),
    )
