"""Lecture 1's figures."""

import math
from itertools import pairwise

import numpy as np

from ...discriminant import QDA
from ...figures import (
    COLORS,
    GOLD,
    GREY,
    VIOLET,
    Axis,
    Figure,
    Panel,
    Scene,
    Slider,
    class_name,
    moves,
)
from .. import figure_parts as parts


def joint_areas() -> Figure:
    """The four joint probabilities of a medical test, as areas of a unit square."""

    def draw(prior: float, sensitivity: float, false_alarms: float) -> Scene:
        square = Panel(Axis(0, 1, "width: the prior"), Axis(0, 1, "height: the class-conditional"))
        columns = [(0, prior, sensitivity, "ill"), (prior, 1, false_alarms, "healthy")]
        for k, (left, right, top, name) in enumerate(columns):
            parts.box(
                square, left, right, 0, top, color=COLORS[k], hatch=k > 0, label=f"{name}, positive"
            )
            parts.box(
                square, left, right, top, 1, color=COLORS[k], alpha=0.2, label=f"{name}, negative"
            )
        ill, healthy = prior * sensitivity, (1 - prior) * false_alarms
        return Scene(
            [square],
            f"The solid areas are p(+, ill) = {ill:.4f} and p(+, healthy) = {healthy:.4f}. "
            f"Together p(+) = {ill + healthy:.4f}, so p(ill | +) = {ill / (ill + healthy):.2%}.",
        )

    controls = {
        "● Ill": {
            "prior": Slider("prior p(ill)", 0.2, 0.01, 0.99, 0.01),
            "sensitivity": Slider("p(+ | ill)", 0.9, 0.01, 1, 0.01),
        },
        "▲ Healthy": {"false_alarms": Slider("p(+ | healthy)", 0.09, 0, 1, 0.01)},
    }
    return Figure(draw, controls)


def line_error(rule: QDA, truth: QDA) -> float:
    """The exact error rate of a 1-D rule, when the data come from `truth`."""
    edges, error = [-1e6, *parts.thresholds(rule).clip(-1e6, 1e6), 1e6], 0.0
    a = rule.boundary()
    for low, high in pairwise(edges):
        x = low + 0.37 * (high - low)
        loser = int(a.A.item() * x**2 + a.w.item() * x + a.w0 >= 0)
        scale = math.sqrt(2 * truth.covariances_[loser, 0, 0])
        start, end = (math.erf((edge - truth.means_[loser, 0]) / scale) for edge in (low, high))
        error += truth.priors_[loser] * (end - start) / 2
    return error


def two_gaussians() -> Figure:
    """Densities, joints with the Bayes error shaded, and posteriors, for two classes in 1-D."""
    x, across = np.linspace(-5, 5, 400), Axis(-5, 5, "x")

    def draw(**v: float) -> Scene:
        model = parts.line_model(v)
        joints, roots = np.exp(model.predict_joint_log_proba(x)).T, parts.thresholds(model)
        panels = [
            Panel(parts.unnumbered(across), Axis(0, 1.2, "p(x | Cₖ)", parts.UNIT)),
            Panel(parts.unnumbered(across), Axis(0, 0.6, "p(x, Cₖ)", {0: "0", 0.5: "0.5"})),
            Panel(across, parts.probability_axis("p(Cₖ | x)")),
        ]
        rows = joints / model.priors_[:, None], joints, model.predict_proba(x).T
        lower = np.r_[0, joints.min(axis=0), 0]
        panels[1].area(np.r_[-5, x, 5], lower, color=GREY, label="Bayes error")
        for panel, pair in zip(panels, rows, strict=True):
            for k, curve in enumerate(pair):
                panel.line(x, curve, k=k)
            panel.verticals(roots, label="threshold")
        for k, (mean,) in enumerate(model.means_):
            parts.handle(panels[0], mean, 0, k=k, drag=moves(f"mean{k + 1}"))
        error = line_error(model, model)
        return Scene(panels, f"Thresholds: {parts.listed(roots)}. Bayes error: {error:.1%}.")

    return Figure(draw, parts.line_controls((-0.75, 0.75), (0.75, 0.75), narrowest=0.35))


def threshold_case(number: int) -> QDA:
    """Two classes of one spread, C₁ on the left. They take turns to be the rare one."""
    rng = np.random.default_rng(number)
    centre, spread = rng.uniform(-0.7, 0.7), rng.uniform(0.9, 1.2)
    reach, rare = spread * rng.uniform(0.7, 1), rng.choice([0.15, 0.2, 0.25])
    prior = 1 - rare if number % 2 else rare
    return QDA.from_params([centre - reach, centre + reach], [spread**2] * 2, [prior, 1 - prior])


def place_the_threshold() -> Figure:
    """Choose a threshold, and then see the best one and both errors."""
    x, across = np.linspace(-5, 5, 400), Axis(-5, 5, "x")
    yours = "your threshold"

    def densities(model: QDA, axis: Axis) -> Panel:
        panel = Panel(axis, Axis(-0.03, 0.5, "p(x | Cₖ)", {0: "0", 0.4: "0.4"}))
        for k, density in enumerate(model.densities_):
            label = f"{class_name(k)}, prior {model.priors_[k]:.2f}"
            panel.line(x, np.exp(density.logpdf(x[:, None])), k=k, label=label)
        return panel

    def joints(model: QDA, answer: float, best: float) -> Panel:
        panel = Panel(across, Axis(0, 0.4, "p(x, Cₖ)", {0: "0", 0.3: "0.3"}))
        curves, between = np.exp(model.predict_joint_log_proba(x)).T, np.linspace(answer, best, 80)
        panel.area(
            np.r_[-5, x, 5], np.r_[0, curves.min(axis=0), 0], color=GREY, label="Bayes error"
        )
        first, second = np.exp(model.predict_joint_log_proba(between)).T
        outline = np.r_[between, between[::-1]], np.r_[first, second[::-1]]
        panel.area(*outline, color=GOLD, alpha=0.5, label="your extra error")
        for k, curve in enumerate(curves):
            panel.line(x, curve, k=k, label=f"{class_name(k)}, prior {model.priors_[k]:.2f}")
        return panel

    def question(model: QDA, threshold: float) -> Scene:
        panel = densities(model, across)
        panel.line([threshold] * 2, [0, 0.5], color=VIOLET, label=yours, drag=moves("threshold"))
        parts.handle(
            panel, threshold, 0, color=VIOLET, marker="D", label=yours, drag=moves("threshold")
        )
        return Scene(
            [panel],
            f"The priors are {parts.listed(model.priors_)}, and the means are "
            f"{parts.listed(model.means_[:, 0])}. You answer C₁ below {threshold:z.2f}, and C₂ "
            "above. Move this threshold to make the fewest errors, and press Check.",
        )

    def verdict(model: QDA, answer: float) -> Scene:
        (best,) = parts.thresholds(model)
        panels = [densities(model, parts.unnumbered(across)), joints(model, answer, best)]
        for panel in panels:
            panel.verticals(answer, 2.2, VIOLET, yours)
            panel.verticals(best, label="best threshold", dashes="--")
        rule = QDA.from_params([answer - 1, answer + 1], [1, 1])  # its threshold is the answer
        return Scene(
            panels,
            f"Your threshold, {answer:z.2f}, has an error of {line_error(rule, model):.1%}. "
            f"The best is {best:z.2f}, where the joints cross, with the Bayes error of "
            f"{line_error(model, model):.1%}. Press New case to try another.",
        )

    def draw(case: int, checked: bool, threshold: float) -> Scene:
        return (verdict if checked else question)(threshold_case(case), threshold)

    return parts.draw_it_first(draw, {"threshold": Slider(yours, -4.0, -4.5, 4.5)})


def interval_sketch() -> Scene:
    panel = parts.graph("x", "density", 0, 0.36)
    parts.box(
        panel,
        0.7,
        1.1,
        0,
        parts.bell(0, 1.2, np.array(0.9)).item(),
        color=GREY,
        label="probability",
    )
    panel.line(parts.X, parts.bell(0, 1.2), k=0, label="p(x | Cₖ)")
    return parts.sketch(
        panel, "A narrow strip under a density. Its area, height times width, is a probability."
    )


def overlap_sketch() -> Scene:
    panel = parts.graph("x", "joint p(x, Cₖ)", 0, 0.27)
    joints = 0.6 * parts.bell(-1, 1), 0.4 * parts.bell(1, 1)
    panel.area(parts.X, np.minimum(*joints), color=GREY, alpha=0.5, label="error")
    for k, joint in enumerate(joints):
        panel.line(parts.X, joint, k=k)
    return parts.sketch(
        panel, "Two joints that overlap. The area under the smaller of them is shaded."
    )
