"""What must hold of each practice problem of the course."""

import json
import math
import os
import re
from pathlib import Path

import numpy as np
import pytest
from rounding import passes_with_rounding, variant_and_state, with_rounding
from routes import gathered, numbers, solve

from genmodels import course, exercises
from genmodels.exams.choosing import by_lecture
from genmodels.exercises import practice
from genmodels.exercises.engine import marked

PINS = Path(__file__).parents[1] / "content/problems.json"
UNTIDY = (
    r"[+−-] *-|\.\d*[1-9]\d{6}|\de-\d|\bnan\b|\binf\b|np\.|"
    r"\\times -|-0(?![.\d])|\d\.0(?!\d)|[{}]{3}"
)


def assert_number(part, expected, apart=0.01):
    answer = part.answer
    assert math.isclose(answer, expected, rel_tol=1e-6), part.question
    assert 0.004 < abs(answer) < 10**4 and len(part.mistakes) >= 2
    assert marked(part.exercise, answer if isinstance(answer, int) else float(f"{answer:.3g}"))
    assert any(abs(abs(n) - abs(answer)) <= 6e-4 * abs(answer) for n in numbers(part.solution))
    for diagnosis, slip in part.mistakes.items():
        assert abs(slip - answer) > apart * abs(answer)
        assert marked(part.exercise, slip).message == f"✗ Not yet. {diagnosis}"


def assert_tidy(text):
    assert not re.search(UNTIDY, text) and text.count("$") % 2 == 0, text


def assert_sketch(scene, zero_on_the_curve):
    (panel,) = scene.panels
    (curve,) = (mark.xy for mark in panel.marks if mark.kind == "line" and mark.width > 2)
    curve = curve[~np.isnan(curve[:, 0])]
    assert len(curve) > 1 and abs(zero_on_the_curve(curve)).max() < 0.01


def assert_one_number(drawn):
    distinct = {one.question: one for one in drawn}
    assert len(distinct) >= 50 and len({f"{one.answer:.3g}" for one in drawn}) >= 20
    for question, one in distinct.items():
        assert_number(*one.parts, solve(one))
        assert_tidy(f"{question} {one.solution}")
    assert one.check(f"{one.answer:.6g}")


def assert_parts(drawn):
    assert len({one.question for one in drawn}) >= 50
    assert len({str(one.answer) for one in drawn}) >= 20
    for one in drawn:
        assert 6 <= one.marks <= 12
        judged = [p for p in one.parts if p.kind in ("number", "choice") or p.solution_scene]
        for part, expected in zip(judged, solve(one), strict=True):
            if part.kind == "number":
                is_count = isinstance(part.answer, int)  # which is judged exactly
                assert_number(part, expected, apart=0 if is_count else 0.01)
            elif part.kind == "choice":
                assert [k for k, text in part.options.items() if expected in text] == [part.answer]
            else:
                assert_sketch(part.solution_scene, expected)
        own = [part for part in one.parts if part.kind != "derivation"]
        assert_tidy(" ".join([one.setting, *(f"{p.question} {p.solution}" for p in own)]))
    assert drawn[0].check(*drawn[0].answer)


def assert_honest_rounding_passes(name, drawn):
    """Always, with four figures in the working. With three, one rounding can use up the 0.5%."""
    formula = gathered("BY_THE_LECTURE").get(name)
    for figures, allowed in {4: 0, 3: 0.02}.items():
        verdicts = [passes_with_rounding(one, state, figures) for one, state in drawn]
        by_solution = [passed for passed in verdicts if passed is not None]
        by_formula = [
            one.check(with_rounding(formula, figures)(*numbers(one.question))).passed
            for one, _ in (drawn if formula else [])
        ]
        assert len(by_solution) >= len(drawn) / 2
        for passes in (by_solution, by_formula):
            assert passes.count(False) <= allowed * len(passes), f"with {figures} figures"


@pytest.mark.parametrize("name", exercises.problems())
def test_the_first_variants(name):
    is_in_parts = bool(practice(name, 0).parts[1:])
    drawn = [variant_and_state(name, seed) for seed in range(80 if is_in_parts else 200)]
    (assert_parts if is_in_parts else assert_one_number)([one for one, _ in drawn])
    assert_honest_rounding_passes(name, drawn[: 20 if is_in_parts else 60])


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", exercises.problems())
def test_500_variants(name):
    drawn = [variant_and_state(name, seed) for seed in range(500)]
    (assert_parts if drawn[0][0].parts[1:] else assert_one_number)([one for one, _ in drawn])
    assert_honest_rounding_passes(name, drawn)


@pytest.mark.parametrize("divisor", [4, 5, 1])
def test_six_points_follows_through_from_a_wrong_divisor(divisor):
    one = practice("six-points", 1)
    covariance, w1, w2, w0, *_ = one.answer
    scale = 6 / divisor  # of the whole of Σ, so the weights shrink by as much
    results = one.results([covariance * scale, w1 / scale, w2 / scale, w0 / scale])
    assert [result.passed for result in results[:4]] == [False, True, True, True]


def test_a_name_and_a_seed_give_the_same_problem_everywhere():
    """Printed keys cite them. tests/site/test_practice.py holds the browser to these too."""
    now = {name: practice(name, 2**40).question for name in exercises.problems()}
    if os.environ.get("GENMODELS_PIN"):
        PINS.write_text(json.dumps(now, indent=0, ensure_ascii=False) + "\n", encoding="utf-8")
    assert now == json.loads(PINS.read_bytes())


def test_every_lecture_has_three_and_every_problem_a_lecture():
    held = by_lecture()
    assert list(held) == list(range(1, len(course.lectures())))  # the self-test, 0, has none
    assert min(map(len, held.values())) >= 3
    assert sorted(n for names in held.values() for n in names) == sorted(exercises.problems())
