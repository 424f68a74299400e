"""Lecture 14's figures."""

import warnings
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from ..._support.arrays import Array
from ...families import GaussianMixture, KernelDensity
from ...figures import (
    COLORS,
    GOLD,
    GREY,
    VIOLET,
    Axis,
    Choice,
    Figure,
    Panel,
    Scene,
)
from ...generative import GenerativeClassifier
from .. import figure_parts as parts

NOISE = 0.7
CURVES: list[dict[str, Any]] = [
    {"color": GOLD, "dashes": "--", "label": "training"},
    {"color": VIOLET, "dashes": "-", "label": "test"},
]


def arcs(share: Array, k: int) -> Array:
    """Points along class k's half circle. The two hook into each other."""
    angle = np.pi * share
    return np.asarray((1 - 2 * k) * (2.6 * np.c_[np.cos(angle), np.sin(angle)] - [1.3, 0.6]))


def hooked_sample(n: int, seed: int) -> tuple[Array, Array]:
    rng = np.random.default_rng(seed)
    X = np.concatenate([arcs(rng.random(n), k) for k in range(2)])
    return X + NOISE * rng.standard_normal(X.shape), np.repeat([0, 1], n)


def _flexibility(name: str, control: Choice, axis: Axis, family: Callable[[Any], Any]) -> Figure:
    """A family's regions at one setting, beside its training and test errors on the way there."""
    test, labels = hooked_sample(1000, seed=10**6)
    curves = [KernelDensity(NOISE).fit(arcs(np.linspace(0, 1, 40), k)) for k in range(2)]
    best = 100 * (1 - GenerativeClassifier.from_params(curves).score(test, labels))

    @lru_cache(maxsize=1)
    def fits(seed: int) -> tuple[Any, ...]:
        X, y = hooked_sample(50, seed)
        with warnings.catch_warnings(action="ignore"):  # the caption counts dropped components
            models = [GenerativeClassifier(family(v)).fit(X, y) for v in control.values]
        scores = [[model.score(X, y), model.score(test, labels)] for model in models]
        return X, y, models, 100 * (1 - np.array(scores))

    @lru_cache(maxsize=len(control.values))  # a kernel for each pixel and point is slow
    def draw(resample: int, **v: Any) -> Scene:
        X, y, models, errors = fits(resample)
        i = control.values.index(v[name])
        shown = parts.travelled(control.values, control.value, v[name])
        plane, chart = parts.plane(5.5, 5), Panel(axis, Axis(-1, 25, "error (%)"))
        plane.regions(models[i])
        for k, density in enumerate(models[i].densities_):
            parts.class_points(plane, X[y == k], k, 5)
            if isinstance(density, GaussianMixture):
                for mean, cov in zip(density.means_, density.covariances_, strict=True):
                    plane.ellipses(mean, cov, [1.5], k=k)
        chart.level(best, 1.6, dashes=":", label="true densities")
        for j, look in enumerate(CURVES):
            chart.line(control.values[shown], errors[shown, j], **look)
            parts.handle(
                chart,
                v[name],
                min(errors[i, j], 25),
                11,
                marker="sD"[j],
                color=look["color"],
                label=look["label"],
            )
        dropped = sum(getattr(density, "dropped_", 0) for density in models[i].densities_)
        return Scene(
            [plane, chart],
            f"{name.capitalize()}: {v[name]}. The error is {errors[i, 0]:.0f}% on these {len(y)} "
            f"points and {errors[i, 1]:.1f}% on new ones. The true densities give {best:.1f}%."
            + (f" Collapsed and dropped: {dropped}." if dropped else ""),
            layout="AB",
            widths=(1.7, 1),
        )

    return Figure(draw, {name: control, "resample": parts.RESAMPLE})


def mixture_components() -> Figure:
    """A Gaussian mixture for each of two curved classes."""
    counts = Choice("components", [1, 2, 3, 4, 6, 8, 10], 1, ordered=True)
    axis = Axis(0.3, 10.7, "components", {n: str(n) for n in (1, 4, 7, 10)})
    return _flexibility("components", counts, axis, lambda M: GaussianMixture(M, tolerance=1e-3))


def kernel_bandwidth() -> Figure:
    """A kernel density for each of two curved classes."""
    widths = Choice("bandwidth h", [0.05, 0.1, 0.2, 0.4, 0.7, 1, 1.5, 2.5, 5], 0.7, ordered=True)
    axis = Axis(0.04, 6.5, "bandwidth", {0.1: "0.1", 1: "1", 5: "5"}, log=True)
    return _flexibility("bandwidth", widths, axis, KernelDensity)


def nearest_is_far() -> Figure:
    """The distances from a new point to a sample of round noise, as the dimension grows."""

    def draw(d: int, n: int, resample: int) -> Scene:
        x, *others = np.random.default_rng(resample).standard_normal((n + 1, d))
        distances = np.linalg.norm(np.array(others) - x, axis=1)
        nearest, typical = distances.min(), np.median(distances)
        counts, edges = np.histogram(distances / typical, 50, (0, 2.5))
        panel = Panel(
            Axis(-0.03, 2.5, "distance ÷ median distance"), Axis(0, 35, "% of the points")
        )
        heights = np.r_[0, (100 * counts / n).repeat(2), 0]
        panel.area(edges.repeat(2), heights, color=GREY, alpha=0.6, label="training points")
        panel.verticals(nearest / typical, 4, color=VIOLET, label="the nearest")
        return Scene(
            [panel],
            f"With d = {d}, the nearest of {n} points is {nearest / typical:.0%} as far away as "
            "the median one.",
        )

    controls = {
        "d": Choice("features d", [1, 2, 5, 10, 20, 50, 100], 2, ordered=True),
        "n": Choice("points N", [100, 1000, 10000], 100, ordered=True),
        "resample": parts.RESAMPLE,
    }
    return Figure(draw, controls)


def _summed(terms: list[Array], name: str) -> Panel:
    panel = parts.graph("x", "density", -0.01, 1.1 * float(np.sum(terms, axis=0).max()))
    for part in terms:
        panel.line(parts.X, part, color=GREY, width=1.4, dashes="--", label=name)
    panel.line(parts.X, np.sum(terms, axis=0), color=COLORS[0], width=3, label="their sum")
    return panel


def mixture_sketch() -> Scene:
    terms = [0.45 * parts.bell(-1.8, 0.7), 0.2 * parts.bell(0.1, 0.6), 0.35 * parts.bell(1.8, 0.8)]
    return parts.sketch(
        _summed(terms, "components"), "Three weighted Gaussians add up to a density with humps."
    )


def kernels_sketch() -> Scene:
    seen = np.array([-2.4, -1.7, -1.3, -0.4, 1.5, 2.2])
    panel = _summed([parts.bell(x, 0.5) / len(seen) for x in seen], "kernels")
    panel.points(seen, 0 * seen, 8, marker="^", label="data")
    return parts.sketch(
        panel, "A small Gaussian stands on each of six points, and the density is their sum."
    )
