import re
from collections import Counter
from pathlib import Path

import nbformat
import numpy as np
import pytest
from running import executed
from scipy import special

from genmodels import course
from genmodels.course.progress import exercises_of
from genmodels.exercises import ask, check, engine, hint, progress, require
from genmodels.exercises.engine import EXERCISES


def test_plain_messages_for_common_accidents():
    def in_place(a):
        a -= a.max(axis=1, keepdims=True)
        return special.softmax(a, axis=1)

    for answer, expected in (
        (in_place, "changed its input a"),
        (lambda a: a.no_such_thing, r"raised AttributeError.*on the line: .*no_such_thing"),
        (lambda a: a.ravel(), r"wrong shape.*\(2,\).*\(1, 2\)"),
        (lambda a: a * np.nan, "NaN"),
        (lambda a: None, "return missing"),
    ):
        assert re.search(expected, check("stable-softmax", answer).message)


def test_a_hint_shows_once_wherever_it_is_in_a_cell():
    sources = [
        "from genmodels.exercises import *",
        'hint("recall")\ncheck("recall", 1)',
        'kept = hint("recall")',
        "kept",
        'solution("recall")',
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    shown = [[o.data["text/plain"][:6] for o in c.outputs] for c in executed(notebook).cells]
    assert shown == [[], ["Hint 1", "✗ Not "], ["Hint 1"], ["Hint 1"], ["6 of 1"]]


def test_a_stub_with_two_blanks_is_not_attempted():
    assert "not attempted" in check("lda-weights", lambda *_: (..., ...)).message


def test_the_smallest_failing_input_is_shown():
    message = check("posterior", lambda f, p: 2 * f).message
    for line in (
        "priors = [0.01, 0.99]",
        "expected = [0.0917431, 0.908257]",
        "you gave = [1.8, 0.18]",
    ):
        assert line in message


def test_hints_come_in_steps_and_progress_counts(monkeypatch):
    monkeypatch.setattr(engine.RECORD, "cells", {})
    monkeypatch.setattr(engine, "_met", set())
    monkeypatch.setattr(engine, "_hints_seen", Counter())
    assert "Hint 2" not in hint("recall").message
    assert "Hint 2" in hint("recall").message
    check("recall", 0.6), check("ml-variance", 1)
    assert progress().solved == ["recall"]
    with pytest.raises(ValueError, match="Did you mean 'recall'"):
        check("recal", 0.6)


def test_progress_lists_what_is_left_in_this_lecture(monkeypatch):
    monkeypatch.setattr(engine.RECORD, "cells", {})
    monkeypatch.setattr(engine, "_met", set())
    assert "Run the cells above" in progress().message
    check("prior-effect", EXERCISES["prior-effect"].answer)
    in_the_lecture = exercises_of(nbformat.read(course.find("4"), 4))
    assert {*progress().unsolved} == {*in_the_lecture} - {"prior-effect"}
    assert f"1 of this lecture's {len(in_the_lecture)}" in progress().message


def test_require_raises_the_diagnosis():
    diagnosis, slip = next(iter(EXERCISES["recall"].mistakes.items()))
    assert require("recall", 0.6)
    with pytest.raises(AssertionError) as raised:
        require("recall", slip)
    assert diagnosis in str(raised.value)
    with pytest.raises(AssertionError, match="not attempted"):
        require("recall", ...)


def test_a_students_text_stays_text():
    def fails(a):
        raise ValueError("<b>$x$")

    assert "&lt;b&gt;" in check("stable-softmax", fails)._repr_html_()
    assert ask("prior-effect")._repr_html_().count("<details") == 4


def test_the_documented_example():
    page = (Path(__file__).parents[2] / "docs/writing-lectures.md").read_text(encoding="utf-8")
    exec(next(c for c in re.findall(r"```python\n(.*?)```", page, re.S) if "@coding" in c), {})
    try:
        assert check("my-logit", special.logit).passed
        assert "swapped" in check("my-logit", lambda p: -special.logit(p)).message
    finally:
        del EXERCISES["my-logit"]


def test_close_is_not_enough():
    assert check("recall", 0.6 * 1.004) and "close" in check("recall", 0.6 * 1.01).message
    assert not check("posterior", lambda f, p: 1.0001 * f * p / (f @ p))
