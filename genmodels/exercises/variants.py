"""Problems: exercises whose numbers are drawn afresh. A name and a seed fix one variant."""

import inspect
import itertools
import math
import numbers
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from . import parts
from .engine import NotAttempted, NotRead, Wrong, look_up, marked
from .kinds import given_numbers, number_exercise, tolerance
from .notes import Result
from .parts import Part, Setting
from .registry import Registry
from .residue import is_residue

if TYPE_CHECKING:
    from ..figures import Scene

Parts = tuple[str, float, str, Mapping[str, float]]  # question, answer, solution, mistakes
Rng = np.random.Generator
Template = Callable[[Rng], Parts | Setting | None]

PROBLEMS = Registry[Template]()
DRAWS = 1000  # with 200, a problem that keeps one draw in twenty fails for 1 seed in 30,000
SHAPE = "question, number, solution, {diagnosis: number}; or parts.setting(…)"


@dataclass(frozen=True, repr=False)
class Problem:
    name: str
    seed: int
    setting: str  # what the parts share
    parts: tuple[Part, ...]
    scene: "Scene | None" = field(default=None, compare=False)

    def __repr__(self) -> str:
        return self.question

    def lettered(self) -> dict[str, Part]:
        return dict(zip("abcdefgh", self.parts, strict=False))

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)

    @property
    def question(self) -> str:
        """As plain text, with every part and option."""
        asked = [
            "\n".join([p.question, *(f"{k}) {text}" for k, text in p.options.items())])
            for p in self.parts
        ]
        return "\n\n".join(filter(None, [self.setting, *self._labelled(asked)]))

    @property
    def solution(self) -> str:
        return "\n\n".join(self._labelled([part.solution for part in self.parts]))

    @property
    def answer(self) -> Any:
        """If there are several parts, a tuple with one for each."""
        return tuple(part.answer for part in self.parts) if self.parts[1:] else self.parts[0].answer

    @property
    def mistakes(self) -> Mapping[str, Any]:
        """Each diagnosis, and the answer that earns it."""
        return {words: slip for part in self.parts for words, slip in part.mistakes.items()}

    def check(self, *answers: Any) -> Result:
        """Judge an answer for each part, such as 0.25 or "1/4". It does not count toward progress."""
        results = self.results(answers)
        if len(results) == 1:
            return results[0]
        judged = [result for result, part in zip(results, self.parts, strict=True) if part.exercise]
        message = "\n".join(
            self._labelled([result.message.partition("\n")[0] for result in results])
        )
        return Result(message, all(judged), attempted=any(result.attempted for result in judged))

    def results(self, answers: Sequence[Any]) -> list[Result]:
        """A verdict for each part. An answer that is `...`, or is left off the end, is no attempt."""
        if len(answers) > len(self.parts):
            raise ValueError(
                f"This problem takes {len(self.parts)} answers at most, one for each part."
            )
        results, own = [], dict[str, float]()
        for (letter, part), answer in zip(
            self.lettered().items(), itertools.chain(answers, itertools.repeat(...)), strict=False
        ):
            results.append(self._result(part, answer, own))
            if part.kind == "number":
                with suppress(NotAttempted, NotRead, Wrong):
                    own[letter] = float(given_numbers(answer, ()))
        return results

    def _result(self, part: Part, answer: Any, own: Mapping[str, float]) -> Result:
        if not part.exercise:
            return Result("Compare your answer with the solution.", False, attempted=False)
        name = "This part" if self.parts[1:] else self.name
        result = marked(replace(part.exercise, name=name), answer)
        if (
            result.passed
            or not part.follows
            or not math.isfinite(theirs := _followed(part.follows, own))
        ):
            return result
        if not marked(number_exercise(name, theirs, {}), answer):
            return result
        letters = " and ".join(
            f"({letter})" for letter in inspect.signature(part.follows).parameters
        )
        words = f"✓ This follows from your own answer to {letters}, so your method is right."
        return Result(f"{words} The number is off because of that earlier answer.", True)

    def _labelled(self, texts: Sequence[str]) -> list[str]:
        if not self.parts[1:]:
            return list(texts)
        return [f"({letter}) {text}" for letter, text in zip(self.lettered(), texts, strict=True)]

    def another(self) -> "Problem":
        """A fresh variant, with other numbers if the problem has any."""
        fresh = (practice(self.name) for _ in range(20))
        return next((other for other in fresh if other.question != self.question), self)

    def _ipython_display_(self) -> None:
        from .card import Card

        Card(self).show()


def problem(template: Template) -> Template:
    """Decorate a function of a numpy Generator. `base_rate` defines the problem "base-rate".

    It returns the question, its number, a worked solution, and a dict from each likely mistake's
    diagnosis to the number that it gives. For a problem in parts, it returns `parts.setting(…)`.
    It may return None to have other numbers drawn.
    """
    if not callable(template):
        raise ValueError("Write @problem with no brackets. The function's name names the problem.")
    PROBLEMS[template.__name__.replace("_", "-")] = template
    return template


def problems() -> list[str]:
    """Every problem's name."""
    return list(PROBLEMS)


def practice(name: str, seed: int | None = None) -> Problem:
    """One variant of a problem: a fresh one, unless `seed` is given."""
    name = name.replace("_", "-") if isinstance(name, str) else name
    template = look_up(name, PROBLEMS, "problem", "exercises.problems() lists them.")
    seed = secrets.randbelow(10**6) if seed is None else seed
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise ValueError(f"The seed must be a whole number from 0 up, and not {seed!r}.")
    rng, flaw = np.random.default_rng([*name.encode(), int(seed)]), "it returned None"
    doubtful = None  # its answer may be 0 or truly tiny, so any other variant is better
    for _ in range(DRAWS):
        try:
            drawn = template(rng)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise ValueError(f"The problem {name} failed with the seed {seed}. {cause}") from error
        if drawn is None:
            continue
        variant = _variant(name, int(seed), drawn)
        if flaw := _flaw(variant):
            continue
        if not any(part.kind == "number" and is_residue(part.answer) for part in variant.parts):
            return variant
        doubtful = doubtful or variant
    if doubtful:
        return doubtful
    raise ValueError(f"{name} gave no fair variant in {DRAWS} draws. In the last, {flaw}.")


def _variant(name: str, seed: int, drawn: Any) -> Problem:
    match drawn:
        case Setting(text, several, scene):
            return Problem(name, seed, text, tuple(several), scene)
        case str(question), numbers.Real() as answer, str(solution), Mapping() as mistakes:
            if all(isinstance(k, str) and isinstance(v, numbers.Real) for k, v in mistakes.items()):
                only = parts.number(question, answer, solution, mistakes, marks=3)  # type: ignore[arg-type]
                return Problem(name, seed, "", (only,))
    raise ValueError(f"{name} must return {SHAPE}. It returned {drawn!r:.200}")


def _flaw(variant: Problem) -> str:
    """A wrong method must never earn the mark, nor another method's diagnosis."""
    answers = {
        letter: part.answer for letter, part in variant.lettered().items() if part.kind == "number"
    }
    for letter, answer in answers.items():
        part = variant.lettered()[letter]
        named = {"the answer": answer} | {repr(d): v for d, v in part.mistakes.items()}
        for what, value in named.items():
            if not math.isfinite(value):
                return f"{what} is {value}"
        for (one, a), (other, b) in itertools.combinations(named.items(), 2):
            if abs(a - b) <= 3 * tolerance(answer) * max(abs(a), abs(b)):
                return f"{one} and {other} are both near {a:g}"
        earlier = {other: value for other, value in answers.items() if other < letter}
        if part.follows and not math.isclose(
            _followed(part.follows, earlier), answer, abs_tol=1e-9
        ):
            return f"follows in part ({letter}) does not give its answer from the earlier numbers"
    return ""


def _followed(follows: Callable[..., float], earlier: Mapping[str, float]) -> float:
    """NaN if a number is missing, or if the numbers lead nowhere."""
    try:
        with np.errstate(all="ignore"):
            return float(
                follows(**{name: earlier[name] for name in inspect.signature(follows).parameters})
            )
    except (KeyError, ArithmeticError, ValueError, TypeError):
        return math.nan
