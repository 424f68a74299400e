"""What must hold of each live figure of the course."""

import ast
import io
import re
import subprocess
import sys
from pathlib import Path

import ipywidgets as widgets
import numpy as np
import pytest
from guides import GUIDES, guided

from genmodels import content, explorers, figures
from genmodels.figures import painter
from genmodels.figures.look import COLORS
from genmodels.figures.widget import FigureWidget
from genmodels.figures.wire import pack

CATALOG = explorers.catalog()
EVERY = pytest.mark.parametrize("name", CATALOG)
WITHOUT_JUPYTER = """
import sys
sys.modules.update(dict.fromkeys("matplotlib ipywidgets IPython pandas PIL scipy".split()))
from genmodels import explorers
from genmodels.figures.player import Player
print(sum(len(Player(build()).frame()) > 500 for build in explorers.catalog().values()))
"""


def ends(control):
    if isinstance(control, widgets.Text):
        return ["", "a $5 <b>crème</b> 🙂 $ " * 30]
    if hasattr(control, "min"):
        return [control.min, control.max]
    return [option[1] if isinstance(option, tuple) else option for option in control.options]


def assert_sound(explorer):
    assert explorer.player.error == ""
    assert not re.search(r"\b(nan|inf)\b", explorer.player.caption)
    assert any(len(mark.xy) for panel in explorer.player.scene.panels for mark in panel.marks)


def picture(explorer):
    """What the browser would paint, without the caption."""
    return pack(explorer.player.scene)


@EVERY
def test_every_control_at_its_ends(name):
    explorer = FigureWidget(CATALOG[name]())
    first = picture(explorer)
    for key, control in explorer.controls.items():
        frames = {first}
        for value in [None] if isinstance(control, widgets.Button) else ends(control):
            control.click() if value is None else setattr(control, "value", value)
            assert_sound(explorer)
            frames.add(picture(explorer))
        assert len(frames) > 1 or key in ("kind", "undo"), f"{key} does nothing"
        explorer._act({"reset": True})
        assert picture(explorer) == first


@EVERY
@pytest.mark.exhaustive
def test_each_labelled_mark_is_painted(name):
    """Taking any one label's marks out of the picture must change its pixels."""
    scene = CATALOG[name]().scene()
    figure = painter.paint(scene)
    figure.savefig(io.BytesIO(), format="raw")
    figure.set_layout_engine("none")

    def pixels(hidden):
        for ax, panel in zip(
            sorted(figure.axes, key=lambda a: a.get_label()), scene.panels, strict=True
        ):
            for artist in ax.get_children():
                if artist.get_gid():
                    artist.set_visible(panel.marks[int(artist.get_gid()[1:])].label != hidden)
        figure.savefig(out := io.BytesIO(), format="raw", dpi=50)
        return out.getvalue()

    marks = [mark for panel in scene.panels for mark in panel.marks]
    whole, labels = pixels(None), {mark.label for mark in marks if mark.label and len(mark.xy)}
    assert labels and [label for label in labels if pixels(label) == whole] == []
    for mark in (mark for mark in marks if not mark.label and mark.kind != "text"):
        assert len(mark.xy) == 2 and np.ptp(mark.xy[:, 1]) == 0, "only a level needs no label"
    models = [m for m in marks if re.search("LDA|QDA|Bayes|logistic", m.label)]
    assert not {mark.color for mark in models} & set(COLORS)
    assert all(panel.equal for panel in scene.panels if panel.y.label == "x₂")


@pytest.mark.parametrize("name", GUIDES)
def test_each_step_shows_what_it_says(name):
    explorer = FigureWidget(guided(name))
    steps = explorer.player.figure.steps
    assert len(steps) >= 2
    stops = range(2 * len(steps))
    for gesture, stop in enumerate([*stops, *reversed(stops)]):
        before = picture(explorer)
        for share in (0.4, 1):
            explorer._picture.action = {"glide": stop, "share": share, "gesture": gesture}
            assert_sound(explorer)
        if stop % 2:
            shows = steps[stop // 2].shows
            assert shows and all(words in explorer.player.caption for words in shows)
            assert gesture >= len(stops) or picture(explorer) != before


def test_explorers_compute_with_numpy_and_contourpy_alone():
    count = subprocess.check_output([sys.executable, "-c", WITHOUT_JUPYTER])
    assert int(count) == len(CATALOG)


@EVERY
def test_controls_at_their_ends_together(name):
    explorer, rng = FigureWidget(CATALOG[name]()), np.random.default_rng(0)
    inputs = {k: ends(c) for k, c in explorer._inputs.items() if not isinstance(c, widgets.Button)}
    for pick in [lambda v: v[0], lambda v: v[-1], *[lambda v: v[rng.integers(len(v))]] * 8]:
        explorer._write({key: pick(values) for key, values in inputs.items()})
        explorer._act(None)
        assert_sound(explorer)


@pytest.mark.parametrize("name", ["qda_regions", "estimation", "playground"])
def test_two_explorers_share_nothing(name):
    one, other = FigureWidget(CATALOG[name]()), FigureWidget(CATALOG[name]())
    before = picture(other)
    for control in one.controls.values():
        control.click() if isinstance(control, widgets.Button) else setattr(
            control, "value", ends(control)[0]
        )
    assert picture(one) != before == picture(other)


@EVERY
def test_whatever_can_be_dragged_has_a_slider_for_the_keyboard(name):
    explorer = FigureWidget(CATALOG[name]())
    for _, mark in explorer.player.scene.draggable():
        assert mark.drag(mark.xy[0], mark.xy[0] + 0.1).keys() <= explorer.controls.keys()


def test_the_lectures_figures_use_only_public_names():
    for path in Path(content.__file__).parent.rglob("figure*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("figures"):
                assert {alias.name for alias in node.names} <= set(figures.__all__), path.name
