"""An instructor's private questions, of every kind."""

from pathlib import Path

from genmodels.exercises import choice, derivation, parts, problem
from genmodels.figures import Axis, Panel, Scene

TITLE = Path(__file__).stem

choice(
    "my-concept", "Is <b> *dear* at $5?", {"1. No": "It is.", "$a < b$": "So."}, right="b", hint=""
)
for name in ("my-square", "my-other-square"):
    derivation(
        name,
        "Multiply this out.",
        symbols={"x": "number"},
        start="x (x + 1) + x",
        steps="= x^2 + x + x  # the first term is x^2\n= x^2 + 2 x",
        goal="each power of x has one term",
        hints=["Open the bracket."],
        why="It is a quadratic.",
    )


def axes(*lines):
    panel = Panel(Axis(0, 50, "x"), Axis(-100, 100, "log-odds"))
    panel.level(0)
    for line in lines:
        panel.line(*line)
    return Scene([panel], "Axes [for a *sketch*].", size=(400, 300))


@problem
def my_line(rng):
    w, threshold = int(rng.integers(2, 9)), int(rng.integers(10, 40))
    line = [[0, 50], [-w * threshold, w * (50 - threshold)]]
    return parts.setting(
        f"The log-odds rises by {w} for each unit of $x$, and is 0 at {threshold}.",
        parts.number("Find $w$.", w, "It is the slope.", {"The sign is wrong.": -w}, marks=1),
        parts.number(
            "Use your $w$ to find $w_0$.",
            -w * threshold,
            {"Set the log-odds to 0.": 1, "Solve that.": 2},
            {},
            follows=lambda a: -a * threshold,
        ),
        parts.choice("Who wins at 50?", {"$C_1$": "It is above 0.", "$C_2$": "No."}, right="a"),
        parts.written("Sketch it.", {"A rising line.": 2}, scene=axes(line)),
        parts.exercise("my-other-square"),
        scene=axes(),
    )


@problem
def my_graph(rng):
    """Its variants differ only in their figure."""
    root = int(rng.integers(10, 40))
    read = parts.number("Where is the log-odds 0?", root, "Read it off.", {})
    return parts.setting("", read, scene=axes([[0, 50], [-root, 50 - root]]))
