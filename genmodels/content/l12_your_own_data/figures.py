"""Lecture 12's figures."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ... import datasets
from ..._support.arrays import Array, encode
from ...discriminant import LDA, QDA, GaussianNB
from ...figures import (
    Axis,
    Button,
    Choice,
    Figure,
    Hidden,
    Panel,
    Scene,
    Slider,
    class_name,
    short_names,
)
from ...logistic import LogisticRegression
from .. import figure_parts as parts

MODELS = {  # and what each needs
    "LDA": "the points to spread in two directions about their classes' means",
    "QDA": "three points in each class that are not on one line",
    "naive Bayes": "each class to spread both across and up",
    "logistic": "points of two classes",
}


def build(name: str, shrinkage: float = 0.0) -> Any:
    if name == "logistic":
        return LogisticRegression(penalty=1)
    return {"LDA": LDA, "QDA": QDA, "naive Bayes": GaussianNB}[name](shrinkage=shrinkage)


def _fit_and_draw(
    panel: Panel, name: str, X: Array, codes: Array, names: Sequence[str], shrinkage: float = 0.0
) -> str:
    y = np.array(names)[codes]
    try:
        model = build(name, shrinkage).fit(X, y)
    except ValueError:
        panel.line([], [], label="boundary")
        return f"{name} cannot be fitted. It needs {MODELS[name]}."
    panel.regions(model, names=model.classes_.tolist(), ks=[*map(names.index, model.classes_)])
    return f"Model: {name}. It gets {(model.predict(X) != y).sum()} of these {len(y)} points wrong."


def model_boundaries(data: datasets.Dataset | None = None) -> Figure:
    """Each model's regions on two features of real data.

    They are the first two of `data`, which by default is the penguins.
    """
    data = data or datasets.penguins()
    if data.X.shape[1] < 2:
        raise ValueError("A picture of the plane needs two features. Select two.")
    complete = ~np.isnan(data.X[:, :2]).any(axis=1)
    X, (classes, codes) = data.X[complete, :2], encode(data.y[complete])
    names = short_names(classes, 16)
    left_out = "" if complete.all() else f" Left out {(~complete).sum()} rows with a missing value."
    pad = np.where(np.ptp(X, axis=0), 0.05 * np.ptp(X, axis=0), 1)
    labels = short_names(data.feature_names[:2], 32)
    x, y = map(Axis, X.min(axis=0) - pad, X.max(axis=0) + pad, labels)

    def draw(model: str) -> Scene:
        panel = Panel(x, y)
        caption = _fit_and_draw(panel, model, X, codes, names)
        for k, name in enumerate(names):
            parts.class_points(panel, X[codes == k][:2000], k, label=name)
        return Scene([panel], caption + left_out)

    return Figure(draw, {"model": Choice("model", (*MODELS,), "LDA")})


def playground() -> Figure:
    """Click to add points, and the model refits."""
    start = LDA.from_params([[-3, -1], [3, -1], [0, 2]], 0.7 * np.eye(2))
    first = np.column_stack(parts.nested_sample(start, 5, seed=0)).tolist()
    names = [class_name(k) for k in range(3)]

    def draw(model: str, shrinkage: float, x: float, y: float, **v: Any) -> Scene:
        own = v["scratch"] if v["blank"] else [*([] if v["cleared"] else first), *v["added"]]
        table = np.reshape([*own, *v["example"]], (-1, 3))
        X, codes, plane = table[:, :2], table[:, 2].astype(int), parts.plane()
        if len(set(codes)) < 2:
            plane.line([], [], label="boundary")
            caption = "Click to add points. A classifier needs at least two classes."
        else:
            caption = _fit_and_draw(plane, model, X, codes, names, shrinkage)
        for k in range(3):
            parts.class_points(plane, X[codes == k], k, 9)
        plane.points(x, y, 9, marker="P", label="the cross")
        return Scene([plane], caption)

    def add(v: Mapping[str, Any], x: float, y: float) -> Mapping[str, Any]:
        return {sheet(v): (*v[sheet(v)], (x, y, v["kind"]))}

    def sheet(v: Mapping[str, Any]) -> str:
        return "scratch" if v["blank"] else "added"

    points = {
        "kind": Choice("a click adds", [(h, k) for k, h in enumerate(parts.HEADINGS)], 0),
        "undo": Button("Undo the last point", lambda v: {sheet(v): v[sheet(v)][:-1]}),
        "clear": Button("Clear", lambda v: {sheet(v): (), "example": (), "cleared": True}),
    }
    by_keyboard = {"add": Button("Add at the cross", lambda v: add(v, v["x"], v["y"]))}
    controls = {
        "model": Choice("model", (*MODELS,), "QDA"),
        "shrinkage": Slider("shrinkage", 0, 0, 1, 0.01),
        "added": Hidden(()),  # (x₁, x₂, class) for each point
        "cleared": Hidden(False),
        # A step shows its own points, on a blank sheet if need be, and so loses none of those.
        "example": Hidden(()),
        "blank": Hidden(False),
        "scratch": Hidden(()),
        "Points": points,
        "Without a mouse": parts.point_sliders(0, 0) | by_keyboard,
    }
    return Figure(
        draw,
        controls,
        on_click=add,
        disabled=lambda v: ["shrinkage"] if v["model"] == "logistic" else [],
    )
