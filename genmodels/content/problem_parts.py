"""What several lectures' problems share."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from ..exercises.parts import Part, choice, with_and
from ..exercises.parts import Setting as Setting
from ..exercises.tidying import tidied
from ..exercises.variants import Parts as Parts
from ..exercises.variants import Rng as Rng
from ..figures import GREY, Axis, Panel

T = TypeVar("T")


def pick(rng: Rng, *options: T) -> T:
    """One of the options, as it is. `rng.choice` would make a numpy value of it."""
    return options[rng.integers(len(options))]


def whole(rng: Rng, low: int, high: int, count: int) -> list[int]:
    """Whole numbers from `low` to `high`, both included."""
    return [int(n) for n in rng.integers(low, high + 1, count)]


def rounds_well(*values: float) -> bool:
    """Whether three figures keep each value within 0.2%. They keep 1.005 only within 0.5%."""
    return all(abs(float(f"{value:.3g}") - value) <= 0.002 * abs(value) for value in values)


def listed(values: Iterable[Any], joint: str = "") -> str:
    """1, 2 and 3; or the values with `joint` between them."""
    texts = [tidied(f"${value}$")[1:-1] for value in values]
    return joint.join(texts) if joint else with_and(texts)


def matrix(a: float, b: float, c: float) -> str:
    """The TeX of a symmetric matrix, with `a` and `c` on its diagonal."""
    return rf"\begin{{pmatrix}} {a} & {b} \\ {b} & {c} \end{{pmatrix}}"


def shuffled(rng: Rng, question: str, options: Mapping[str, str], marks: int = 1) -> Part:
    """A choice whose right option is given first, and is shown in any place."""
    order, pairs = rng.permutation(len(options)).tolist(), list(options.items())
    right = "abcdefgh"[order.index(0)]
    return choice(question, dict(pairs[i] for i in order), right=right, marks=marks)


def rule(panel: Panel, across: Iterable[float], up: Iterable[float]) -> None:
    """Draw a faint grid, to read values from or to sketch on."""
    panel.verticals(list(across), width=0.4, color=GREY)
    for height in up:
        panel.level(height, width=0.4)


def feature_plane(low: int, high: int) -> Panel:
    """Blank axes, with a line at each whole number."""
    panel = Panel(Axis(low, high, "x₁"), Axis(low, high, "x₂"), equal=True)
    rule(panel, range(low, high + 1), range(low, high + 1))
    return panel
