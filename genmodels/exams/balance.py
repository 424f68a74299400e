"""A paper of a given length, with every kind of question, spread over the lectures."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..exercises.variants import Problem
from .overlaps import overlapping

MINUTES_A_MARK = 1.5
# Each kind's share of the marks, in the paper's order
SHARES = {"concept question": 0.15, "calculation": 0.35, "figure": 0.3, "derivation": 0.2}
TRIALS = 2000


class Entry(NamedTuple):
    problem: Problem
    kind: str
    marks: int
    lecture: int | None  # None for a question that was named, or is private


def kind(problem: Problem) -> str:
    kinds = {part.kind for part in problem.parts}
    if problem.scene or any(part.solution_scene for part in problem.parts):
        return "figure"
    if "derivation" in kinds:
        return "derivation"
    return "concept question" if kinds == {"choice"} else "calculation"


def minutes_for(questions: Sequence[Problem]) -> int:
    return math.ceil(MINUTES_A_MARK * sum(one.marks for one in questions))


def balanced(
    groups: Mapping[int, Sequence[Problem]], named: Sequence[Problem], minutes: int, seed: int
) -> list[Problem]:
    """The best of many papers, each of which takes questions in a random order while they fit.

    The named questions come first in that order, so they are all set if there is time. No
    other question is taken if it overlaps with one that is on the paper.
    """
    rng, target = np.random.default_rng(seed), _marks_in(minutes)
    first = [Entry(one, kind(one), one.marks, None) for one in named]
    others = [Entry(one, kind(one), one.marks, n) for n, group in groups.items() for one in group]

    def drawn() -> list[Entry]:
        paper, left, barred = [], target, set[str]()
        for entry in (some[i] for some in (first, others) for i in rng.permutation(len(some))):
            if entry.marks <= left and (entry.lecture is None or entry.problem.name not in barred):
                paper.append(entry)
                barred |= overlapping(entry.problem.name)
                left -= entry.marks
        return paper

    best = min((drawn() for _ in range(TRIALS)), key=lambda paper: _faults(paper, list(groups)))
    if not best:
        raise ValueError(f"No question fits in --minutes {minutes}. Allow more time.")
    best.sort(key=lambda e: (list(SHARES).index(e.kind), e.lecture is None, e.lecture, e.marks))
    return [entry.problem for entry in best]


def is_full(questions: Sequence[Problem], minutes: int) -> bool:
    return sum(one.marks for one in questions) == _marks_in(minutes)


def shortfalls(
    paper: Sequence[Problem],
    groups: Mapping[int, Sequence[Problem]],
    named: Sequence[Problem],
    minutes: int,
) -> list[str]:
    """What the instructor asked for, and did not get."""
    names, kinds = {one.name for one in paper}, set(map(kind, paper))
    notes = [f"There is no time for {one.name}." for one in named if one.name not in names]
    notes += [f"The paper has no {absent}." for absent in SHARES if absent not in kinds]
    notes += [
        f"The paper has nothing from lecture {number}."
        for number, group in groups.items()
        if group and not names & {one.name for one in group}
    ]
    if not is_full(paper, minutes):
        notes.append(
            f"With no repeats, these questions fill only {minutes_for(paper)} of the {minutes} "
            f"minutes, so the paper allows {minutes_for(paper)}. Add a lecture, or your own "
            "questions with --from."
        )
    return notes


def repeats(paper: Sequence[Problem], named: Sequence[Problem]) -> list[str]:
    """A sentence for each pair that overlaps, and is set only because both were named."""
    names = [one.name for one in paper if one in named]
    return [
        f"{first} and {second} overlap: one may help with the other."
        for first, second in combinations(names, 2)
        if second in overlapping(first)
    ]


def _marks_in(minutes: int) -> int:
    return int(minutes / MINUTES_A_MARK)


def _faults(paper: Sequence[Entry], lectures: Sequence[int]) -> tuple[float, ...]:
    """Smaller is better, and an earlier number matters more than a later one."""
    by_kind, by_lecture = Counter[str](), Counter[int | None]()
    for entry in paper:
        by_kind[entry.kind] += entry.marks
        by_lecture[entry.lecture] += entry.marks
    total, from_lectures = by_kind.total(), by_lecture.total() - by_lecture[None]
    absent = sum(not by_kind[k] for k in SHARES), sum(not by_lecture[n] for n in lectures)
    uneven = sum((by_kind[k] - share * total) ** 2 for k, share in SHARES.items())
    uneven += sum((by_lecture[n] - from_lectures / len(lectures)) ** 2 for n in lectures)
    return -total, *absent, uneven
