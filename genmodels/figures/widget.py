"""A figure in Jupyter: real ipywidgets for its controls, and a canvas for its scene."""

import base64
import io
import warnings
from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from . import inputs, painter
from .controls import Button, Choice, Hidden, Values
from .description import layout, settings
from .figure import Figure
from .picture import STILL, Picture, Screen, show_with_still, steps_html
from .player import Player
from .wire import with_minus_signs


class FigureWidget(widgets.HBox):  # type: ignore[misc]
    def __init__(self, figure: Figure) -> None:
        groups = {
            heading: {n: inputs.as_widget(c) for n, c in g.items() if not isinstance(c, Hidden)}
            for heading, g in figure.groups.items()
        }
        self.player = Player(figure)
        self._inputs = {name: w for group in groups.values() for name, w in group.items()}
        self._watched = {  # the trait in which the browser holds each setting
            name: "index" if isinstance(figure.controls[name], Choice) else "value"
            for name in self._inputs
            if not isinstance(figure.controls[name], Button)
        }
        self._writing, self._answered = False, None
        self.controls = dict(self._inputs)
        if figure.presets:
            menu = widgets.Dropdown(options=list(figure.presets), description="preset")
            self.controls["preset"] = groups.setdefault("", {})["preset"] = menu
            self._observe(menu, "value", lambda name: self._act({"preset": name}))
        self._write({})

        # A view built while the kernel is busy may get nothing but this first state.
        watched = [[self._inputs[name].model_id, trait] for name, trait in self._watched.items()]
        self._picture = picture = Picture(
            value=self._packed(), watched=watched, steps=self.player.steps()
        )
        for name, widget in self._inputs.items():
            if isinstance(figure.controls[name], Button):
                widget.on_click(partial(self._pressed, name))
            else:
                self._observe(widget, "value", lambda _: self._act(None))
        self._observe(picture, "action", self._act)
        self._observe(picture, "probe", self._read_out)
        picture.on_msg(self._clicked)
        screen = Screen(picture_id=picture.model_id)
        super().__init__([screen, inputs.arranged(groups)], _dom_classes=["gm-explorer"])

    def _observe(self, widget: Any, trait: str, react: Callable[[Any], None]) -> None:
        def changed(change: Any) -> None:
            if not self._writing:
                react(change.new)

        widget.observe(changed, trait)

    def _act(self, action: Mapping[str, Any] | None) -> None:
        """Carry out an action, if there is one, and draw the controls as they then stand."""
        player = self.player
        try:
            changes = player.changes(action) if action else {}
            self._write(changes)
            player.show({**changes, **self._values()})
            self._write({})
        except Exception as error:
            player.fail(error)
        self._answered = (action or {}).get("id", self._answered)
        self._picture.value = self._packed()

    def _values(self) -> dict[str, Any]:
        return {name: inputs.value_of(self._inputs[name]) for name in self._watched}

    def _write(self, changes: Values) -> None:
        """Set the widgets, without drawing for each."""
        figure, values, self._writing = self.player.figure, self.player.values, True
        try:
            for name in changes.keys() & self._watched.keys():
                self._inputs[name].value = changes[name]
            if figure.presets:
                self.controls["preset"].value = figure.matching_preset(values)
            for name, widget in self._inputs.items():
                widget.disabled = name in figure.disabled(values)
        finally:
            self._writing = False

    def _packed(self) -> bytes:
        drawn = [getattr(self._inputs[name], trait) for name, trait in self._watched.items()]
        return self.player.frame(drawn=drawn, answered=self._answered)

    def _pressed(self, name: str, _: object) -> None:
        self._act({"press": name})

    def _clicked(self, _: object, click: dict[str, Any], __: object) -> None:
        """A menu's new value may still be on its way, so the click brings a copy."""
        for name, seen in zip(self._watched, click["seen"], strict=True):
            control = self.player.figure.controls[name]
            if isinstance(control, Choice):
                self.player.values = self.player.values | {name: control.values[seen]}
        self._act(click)

    def _read_out(self, probe: Mapping[str, Any]) -> None:
        self._picture.reading = self.player.reading(probe["panel"], probe["at"])


def show_figure(figure: Figure) -> None:
    captions = [with_minus_signs(figure.scene(**values).caption) for values in figure.stops()[1::2]]
    for number, (step, said) in enumerate(zip(figure.steps, captions, strict=True), 1):
        for words in (words for words in step.shows if words not in said):
            message = f"Step {number} should show {words!r}, but the figure says: {said}"
            warnings.warn(message, stacklevel=1)
    widget = FigureWidget(figure)
    scene, caption = widget.player.scene, widget.player.caption
    painter.save(scene, still := io.BytesIO(), format="png", dpi=100)
    words = f"<p>{escape(caption)} {STILL}</p>{steps_html(figure.steps, captions)}"
    opening = widget.player.frame(drawn=settings(widget.player), layout=layout(widget.player))
    mark = {"kind": "figure", "frame": base64.b64encode(opening).decode()}
    show_with_still(widget, still.getvalue(), caption, words, mark)
