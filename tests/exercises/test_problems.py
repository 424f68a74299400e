"""Problems with fresh numbers."""

import re
from functools import partial

import numpy as np
import pytest

from genmodels import exercises
from genmodels.exercises import practice, problem, variants
from genmodels.exercises.card import Card
from genmodels.exercises.engine import marked
from genmodels.exercises.kinds import number_exercise


@pytest.fixture(autouse=True)
def own_problems():
    ours = dict(variants.PROBLEMS)
    yield
    variants.PROBLEMS.clear()
    variants.PROBLEMS.update(ours)


def test_an_instructors_problem_is_tidied_and_redrawn_until_it_is_fair():
    @problem
    def my_sum(rng):
        a, b = rng.choice([0.1, 2.0]), rng.choice([-3, 0.2, 2])
        return f"For $5, find ${a} + {b}$.", a + b, f"It is {a + b}.", {"You multiplied.": a * b}

    drawn = {(one.question, one.solution) for one in (practice("my-sum", s) for s in range(99))}
    assert {
        ("For $5, find $0.1 + 0.2$.", "It is 0.3."),
        ("For $5, find $2 - 3$.", "It is -1.0."),
    } < drawn
    assert len(drawn) == 5  # in 2 + 2, multiplying would have earned the mark
    assert "my-sum" in exercises.problems()
    assert practice("my_sum", np.int64(3)) == practice("my-sum", 3)


@pytest.mark.parametrize(
    "returned, words",
    [
        (None, "no fair variant in 1000 draws. In the last, it returned None"),
        (("q", 1.0, "s", {"Slip.": 1.001}), "the answer and 'Slip.' are both near 1"),
        (("q", np.nan, "s", {}), "the answer is nan"),
        (("$2 \times 3$", 6, "s", {}), "A backslash was lost"),
        (("q", 1.0), "must return question, number, solution"),
        (("q", "1", "s", {}), "must return"),
        (("q", 1.0, "s", {2.0: "Slip."}), "must return"),
    ],
)
def test_a_faulty_problem_is_explained(returned, words):
    @problem
    def faulty(rng):
        return returned

    with pytest.raises(ValueError, match=re.escape(words)):
        practice("faulty")


def both_kinds(value, mistakes):
    """The check of a problem with this answer, and that of an exercise."""

    @problem
    def fixed(rng):
        return "What is it?", value, f"It is {value}.", mistakes

    exercise = number_exercise("fixed", value, mistakes)
    return practice("fixed").check, partial(marked, exercise)


@pytest.mark.parametrize(
    "value",
    [0.1 + 0.2 - 0.3, 0.3 - 0.2 - 0.1, 1000.1 - 1000 - 0.1, (0.1 + 0.2 - 0.3) / 0.7, 0.0, 0],
)
def test_an_answer_that_cancels_is_zero(value):
    for check in both_kinds(value, {"You added all three.": 0.6}):
        assert check(0) and check("0") and check("0.1 + 0.2 - 0.3") and check(value)
        assert not check(1e-6) and "added all three" in check(0.6).message
    assert practice("fixed").answer == 0 and "00" not in practice("fixed").solution


@pytest.mark.parametrize(
    "value, slip",
    [(1e-20, 0.2), (5e-17, 0.2), (-3e-14, 1), (0.5**100, 50), (0.5**50, 0.5**49), (0.5**50, 0)],
)
def test_a_tiny_answer_is_not_zero(value, slip):
    for check in both_kinds(value, {"A slip.": slip}):
        assert check(f"{value:.3g}") and not check(0) and not check(3 * value)


def test_a_mistake_that_cancels_is_zero():
    for check in both_kinds(0.6, {"You subtracted.": 0.1 + 0.2 - 0.3}):
        assert "You subtracted" in check(0).message

    @problem
    def difference(rng):
        answer = 0.1 + 0.2 - rng.choice([0.3, 0.4])
        return "What is it?", answer, "", {"The sign is wrong.": -answer}

    assert all(practice("difference", seed).check(-0.1) for seed in range(20))


def test_bad_names_and_seeds():
    with pytest.raises(ValueError, match="Did you mean 'base-rate'"):
        practice("base-rat")
    for seed in (-1, 0.5, "1"):
        with pytest.raises(ValueError, match="whole number from 0"):
            practice("base-rate", seed)


def test_the_card():
    card = Card(first := practice("base-rate", 1))
    (row,) = card.rows
    for typed, words in [("", "not attempted"), ("<b>", "not be read"), ("49/96.5", "Correct")]:
        row.box.value = typed
        card.check()
        assert words in row.verdict.value
    row.box.value += "1"
    assert row.verdict.value == ""
    card.solution()
    assert "0.5078" in card.working.value
    card.another()
    assert card.problem.question != first.question
    assert row.box.value == row.verdict.value == card.working.value == ""
