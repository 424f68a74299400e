"""The parts of a longer problem. Each wants a number, a choice, a derivation or a written answer.

A solution is a text, or a marking scheme: a mapping from each step's text to its marks.
"""

import numbers
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .engine import EXERCISES, Exercise, look_up
from .kinds import choice_exercise, number_exercise
from .residue import without_residue
from .tidying import tidied

if TYPE_CHECKING:
    from ..figures import Scene

Solution = str | Mapping[str, int]
Scheme = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Part:
    kind: str  # "number", "choice", "derivation" or "written"
    question: str
    scheme: Scheme
    exercise: Exercise | None = field(default=None, compare=False)  # a written answer has no judge
    follows: Callable[..., float] | None = field(default=None, compare=False)
    solution_scene: "Scene | None" = field(default=None, compare=False)

    @property
    def marks(self) -> int:
        return sum(marks for _, marks in self.scheme)

    @property
    def solution(self) -> str:
        return "\n\n".join(step for step, _ in self.scheme)

    @property
    def answer(self) -> Any:
        """A number, a letter, the worked lines, or None."""
        return self.exercise.answer if self.exercise else None

    @property
    def mistakes(self) -> Mapping[str, Any]:
        return self.exercise.mistakes if self.exercise else {}

    @property
    def options(self) -> dict[str, str]:
        """A choice's letters, and their texts."""
        return {k: text for k, (text, _) in self.exercise.options.items()} if self.exercise else {}


@dataclass(frozen=True)
class Setting:
    text: str
    parts: Sequence[Part]
    scene: "Scene | None" = None


def setting(text: str, *parts: Part, scene: "Scene | None" = None) -> Setting:
    """What a problem in parts returns: what the parts share, the parts, and a picture."""
    if not (1 <= len(parts) <= 8 and all(isinstance(part, Part) for part in parts)):
        raise ValueError(
            "Give setting its text, and then one to eight parts, such as parts.number(…)."
        )
    return Setting(tidied(text), parts, scene)


def number(
    question: str,
    answer: float,
    solution: Solution,
    mistakes: Mapping[str, float],
    *,
    marks: int = 2,
    follows: Callable[..., float] | None = None,
    scene: "Scene | None" = None,
) -> Part:
    """`follows` gives the answer from earlier ones, as in `lambda a, b: -b / a`.

    Its parameters are those parts' letters. A student who got them wrong can then still be right.
    """
    if not all(isinstance(value, numbers.Real) for value in [answer, *mistakes.values()]):
        raise ValueError("The answer, and the value of each mistake, must be a number.")
    value = int(answer) if isinstance(answer, numbers.Integral) else float(answer)
    slips = {tidied(diagnosis): float(slip) for diagnosis, slip in mistakes.items()}
    if (meant := without_residue(value, slips.values())) != value:
        steps = {solution: marks} if isinstance(solution, str) else solution
        solution = {step.replace(str(value), "0"): worth for step, worth in steps.items()}
    exercise = number_exercise("This part", meant, slips)
    return Part("number", tidied(question), _scheme(solution, marks), exercise, follows, scene)


def choice(
    question: str,
    options: Mapping[str, str],
    *,
    right: str,
    marks: int = 1,
    scene: "Scene | None" = None,
) -> Part:
    """`options` maps each option to its explanation, and `right` is a letter."""
    texts = {tidied(text): tidied(why) for text, why in options.items()}
    if right not in (letters := [*"abcdefgh"[: len(texts)]]):
        raise ValueError(f"right must be the right option's letter, one of {letters}.")
    exercise = choice_exercise("This part", tidied(question), texts, right, "")
    return Part("choice", exercise.question, _scheme(exercise.why, marks), exercise, None, scene)


def written(question: str, scheme: Mapping[str, int], *, scene: "Scene | None" = None) -> Part:
    """Words or a sketch, which a person marks. `scene` is shown with the solution."""
    if not isinstance(scheme, Mapping):
        raise ValueError("A written part needs a marking scheme: {what earns marks: how many}.")
    return Part("written", tidied(question), _scheme(scheme, 0), solution_scene=scene)


def exercise(name: str) -> Part:
    """A derivation or a concept question that is already defined. Each step earns a mark."""
    found = look_up(name, EXERCISES, "exercise", "Define it with derivation(…) or choice(…) first.")
    if found.form == "choice":
        return Part("choice", found.question, ((found.why, 1),), found)
    if found.form != "derivation":
        raise ValueError(f"{name} is neither a derivation nor a choice, so it has no question.")
    steps = [
        (f"$${line.tex}$$ " + re.sub(r"\$", r"\\$", line.remark), 1) for line in found.worked[1:]
    ]
    return Part(
        "derivation", found.question, (*steps[:-1], (f"{steps[-1][0]}\n\n{found.why}", 2)), found
    )


def with_and(items: Sequence[str]) -> str:
    """For a question's text: a, b and c."""
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _scheme(solution: Solution, marks: int) -> Scheme:
    steps = {solution: marks} if isinstance(solution, str) else solution
    if not (steps and all(isinstance(worth, int) and worth > 0 for worth in steps.values())):
        raise ValueError("Each step of a solution must earn a whole number of marks, 1 or more.")
    return tuple((tidied(step), worth) for step, worth in steps.items())
