"""A link's settings, and the names that links and bare pages give to figures."""

import json

import pytest

from genmodels import explorers
from genmodels.figures import Axis, Button, Choice, Figure, Hidden, Panel, Scene, Slider, Text
from genmodels.figures.description import settings
from genmodels.figures.player import Player
from genmodels.site import figure_pages
from genmodels.site.runtime.links import followed


def draw(size, count, shape, words, again, points):
    return Scene([Panel(Axis(0, size), Axis(0, 1 + sum(x for x, _ in points)))], words)


FIGURE = Figure(
    draw,
    {
        "size": Slider("size", 1, 0, 2),
        "count": Slider("count", 3, 1, 9, 1),
        "shape": Choice("shape", [("round", 0), ("flat", None)], 0),
        "words": Text("words"),
        "again": Button("Again"),
        "points": Hidden(()),
    },
)


def test_a_link_of_version_1():
    link = {"size": "0.33", "count": "4", "shape": "flat", "words": "a&b", "again": "2"}
    values, ignored = followed(FIGURE, [*link.items(), ("points", "[[1,2]]")])
    expected = {"size": 0.33, "count": 4, "shape": None, "words": "a&b", "again": 2}
    assert (values, ignored) == (expected | {"points": ((1, 2),)}, [])
    assert type(values["count"]) is type(values["again"]) is int


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("colour", "red", "no such setting"),
        ("size", "2.5", "a number from 0 to 2"),
        ("size", "nan", "a number from 0 to 2"),
        ("size", "", "a number from 0 to 2"),
        ("size", "0", "cannot be drawn"),
        ("count", "2.5", "a whole number from 1 to 9"),
        ("shape", "0", "not one of the options"),
        ("again", "-1", "a whole number from 0"),
        ("again", "1e9", "a whole number from 0"),
        ("points", "[[1,", "could not be read"),
        ("points", "[" * 9999, "could not be read"),
        ("points", "[1, 2]", "cannot be drawn"),
    ],
    ids=lambda text: text[:12],
)
def test_an_impossible_setting_is_named_and_the_rest_are_kept(name, text, reason):
    values, (said,) = followed(FIGURE, [(name, text), ("words", "kept")])
    assert values == FIGURE.initial | {"words": "kept"}
    assert said.startswith(f"{name} = {text[:9]}") and reason in said and len(said) < 150


@pytest.mark.parametrize(
    ("name", "actions"),
    [
        ("playground", [{"click": [0.3, 0.4]}, {"click": [0.6, 0.1]}, {"press": "undo"}]),
        ("draw_the_line", [{"press": "case"}, {"press": "check"}]),
        ("name_the_conic", [{"press": "check"}]),
    ],
)
def test_what_a_student_has_made_survives_a_link(name, actions):
    made, opened = (Player(explorers.catalog()[name]()) for _ in range(2))
    for action in actions:
        made.show(made.changes(action))
    link = []
    for setting, value in settings(made)["values"].items():
        control = made.figure.controls[setting]
        text = control.named[value][0] if isinstance(control, Choice) else json.dumps(value)
        link.append((setting, text))
    assert opened.frame() != made.frame() and not settings(made)["withheld"]
    values, ignored = followed(opened.figure, link)
    opened.show(values)
    assert (opened.frame(), ignored) == (made.frame(), [])


def named(*sources):
    cells = [{"index": i, "kind": "figure", "source": source} for i, source in enumerate(sources)]
    remarks = figure_pages.name_all({"week": {"cells": cells}})
    return [cell["name"] for cell in cells], remarks


def test_a_figure_is_named_by_its_code_and_not_by_its_place():
    sources = {
        "lda_boundary": "explorers.lda_boundary(prior=0.9).guide(step('a', 'b'))",
        "bell": "def bell(x): ...\nfigures.Figure(bell, {}).opened_at(x=1)",
        "by_word": "Figure(layout={}, draw=by_word)",
        "mine": "mine = Figure(draw, {})\nmine.guide()",
        "figure": "Figure(lambda x: x, {})",
    }
    assert named(*sources.values()) == ([*sources], [])
    twins = ["Figure(draw, {})", "Figure(draw, {'a': a})", "Figure(Draw, {})"]
    names, remarks = named(*twins)
    assert names[0] == "draw" and len({name.lower() for name in names}) == 3
    assert named(sources["bell"], twins[0], twins[2], twins[1])[0][:1:-1] == names[1:]
    assert f"figures/{names[1]}.html" in remarks[0]
