"""A figure's controls and their settings as plain data, from which the site makes its inputs.

A choice may be of any Python value, so a page knows it by its position.
"""

import json
from contextlib import suppress
from typing import Any

from .controls import Choice, Hidden, Slider, Text, class_of, column_count
from .player import Player


def layout(player: Player) -> dict[str, Any]:
    figure, groups = player.figure, []
    for heading, group in figure.groups.items():
        controls = [_described(name, c) for name, c in group.items() if not isinstance(c, Hidden)]
        if controls:
            groups.append({"heading": heading, "k": class_of(heading), "controls": controls})
    whole = {"groups": groups, "columns": column_count(figure.groups)}
    return whole | {"presets": list(figure.presets), "steps": player.steps()}


def settings(player: Player) -> dict[str, Any]:
    """`withheld` names the state that has changed, but is not plain data."""
    figure, values = player.figure, {}
    for name, value in player.values.items():
        with suppress(TypeError, ValueError):
            control = figure.controls[name]
            at = control.values.index(value) if isinstance(control, Choice) else value
            values[name] = json.loads(json.dumps(at, allow_nan=False))
    changed = (name for name, value in player.values.items() if value is not figure.initial[name])
    return {
        "values": values,
        "withheld": [name for name in changed if name not in values],
        "preset": figure.matching_preset(player.values),
        "disabled": list(figure.disabled(player.values)),
    }


def _described(name: str, control: Any) -> dict[str, Any]:
    own = {"name": name, "label": control.label}
    if isinstance(control, Text):
        return own | {"is_text": True}
    if isinstance(control, Choice):
        return own | {"options": [text for text, _ in control.named], "ordered": control.ordered}
    return own | vars(control) | {"digits": control.digits} if isinstance(control, Slider) else own
