"""What a paper and its key say. A template for each format lays that out."""

import inspect
import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..course.settings import Settings
from ..exercises.parts import Part, Scheme
from ..exercises.tidying import figures
from ..exercises.variants import PROBLEMS, Problem
from .pictures import Picture, pictured, sketch_in
from .remarks import typeset

LOGO = "paper-logo.png"
ROOM = {"number": 14, "derivation": 19, "written": 14, "choice": 10}  # mm of working for a mark
RUBRIC = (
    "Answer every question, and show your working. You may use a calculator. Give each number to "
    "three significant figures, or exactly if it is a count. Where there are options, circle one."
)
MARKING = (
    "Accept a number within 0.5%, and a count only if it is exact. Another correct method earns "
    "the same marks. Where a calculation has several marks, one is for the number and the rest "
    "are for the method. The paper does not show a derivation's goal, so accept any form that "
    "answers the question. Under a solution are the numbers that likely mistakes lead to."
)


@dataclass(frozen=True)
class Item:
    """One part of a question."""

    label: str  # "3(a)", since a question may run over a page; or nothing for an only part
    text: str
    marks: int
    options: dict[str, str]
    axes: Picture | None  # to sketch on
    room: int  # in mm
    has_box: bool  # for a number
    answer: str
    scheme: Scheme
    note: str  # to the marker
    mistakes: Sequence[tuple[str, str]]  # the number, and its diagnosis
    picture: Picture | None  # of the solution


@dataclass(frozen=True)
class Question:
    number: int
    name: str
    source: str  # the call that shows it in a notebook
    marks: int
    setting: str
    picture: Picture | None
    items: Sequence[Item]


@dataclass(frozen=True)
class Paper:
    title: str
    version: int
    questions: Sequence[Question]
    instructions: str
    marking: str
    course: Settings

    @property
    def credits(self) -> list[str]:
        """The course and its instructor, unless the title says so already."""
        return [
            line
            for line in (self.course.name, self.course.instructor)
            if line not in ("", self.title)
        ]

    @property
    def marks(self) -> int:
        return sum(question.marks for question in self.questions)

    @property
    def pictures(self) -> list[Picture]:
        found = [q.picture for q in self.questions]
        found += [p for q in self.questions for item in q.items for p in (item.axes, item.picture)]
        return list(filter(None, found))


def paper(
    problems: Sequence[Problem], title: str, version: int, minutes: int, seed: int, course: Settings
) -> Paper:
    questions = [_question(one, number, version) for number, one in enumerate(problems, 1)]
    length = f"{minutes} minutes for {in_marks(sum(one.marks for one in problems))}"
    marking = f"This paper allows {length}. Its seed is {seed}. {MARKING}"
    return Paper(title, version, questions, f"You have {length}. {RUBRIC}", marking, course)


def file_names(versions: int, suffix: str) -> list[str]:
    return [f"{side}-{v}{suffix}" for v in range(1, versions + 1) for side in ("paper", "key")]


def in_marks(count: int) -> str:
    return "1 mark" if count == 1 else f"{count} marks"


def wording(part: Part) -> tuple[str, str]:
    """What is asked, and a derivation's goal. The goal is worded for the judge, not for paper."""
    if part.kind != "derivation":
        return part.question, ""
    asked, _, goal = part.question.rpartition("\n\n")
    return asked, goal


def _question(problem: Problem, number: int, version: int) -> Question:
    name, seed = problem.name, problem.seed
    source = f'practice("{name}", {seed})' if name in PROBLEMS else f'ask("{name}")'
    picture = pictured(f"paper-{version}-q{number}.png", problem.scene)
    sketch = sketch_in(problem)
    items = [
        _item(
            problem,
            number,
            letter,
            picture if letter == sketch else None,
            f"key-{version}-q{number}{letter}.png",
        )
        for letter in problem.lettered()
    ]
    shared = None if sketch else picture
    return Question(number, name, source, problem.marks, problem.setting, shared, items)


def _item(problem: Problem, number: int, letter: str, axes: Picture | None, file_name: str) -> Item:
    part = problem.lettered()[letter]
    text, note = wording(part)
    is_number = part.kind == "number"
    answer = _number(part.answer) if is_number else part.answer.upper() if part.options else ""
    if part.follows:
        earlier = ", ".join(f"({name})" for name in inspect.signature(part.follows).parameters)
        note = f"Follow through from {earlier}: right working from a wrong number earns every mark."
    return Item(
        label=f"{number}({letter})" if problem.parts[1:] else "",
        text=text,
        marks=part.marks,
        options={key.upper(): option for key, option in part.options.items()},
        axes=axes,
        room=0 if axes or (part.options and part.marks == 1) else ROOM[part.kind] * part.marks,
        has_box=is_number,
        answer=answer,
        scheme=_with_remarks_typeset(part.scheme) if part.kind == "derivation" else part.scheme,
        note=note,
        mistakes=[(_number(slip), words) for words, slip in part.mistakes.items() if is_number],
        picture=pictured(file_name, part.solution_scene),
    )


def _with_remarks_typeset(scheme: Scheme) -> Scheme:
    """Each remark goes above the line that it explains."""

    def rewritten(step: re.Match[str]) -> str:
        return f"{typeset(step[2]).removesuffix('.')}: {step[1]}"

    return tuple((re.sub(r"^(\$\$.+?\$\$) (.+)", rewritten, step), n) for step, n in scheme)


def _number(value: float) -> str:
    return figures(value).replace("-", "−")
