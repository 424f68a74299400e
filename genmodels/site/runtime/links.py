"""The settings in a link to a figure. web/links.js writes them; docs/formats.md has the format."""

import json
from typing import Any

from ...figures import Button, Choice, Figure, Slider, Text
from ...figures.controls import Control

MOST_CLICKS = 10_000


def followed(figure: Figure, link: list[list[str]]) -> tuple[dict[str, Any], list[str]]:
    """Every control's value; and each setting of the link that was ignored, with the reason."""
    asked, reasons = {}, {}
    for name, text in link:
        try:
            if name not in figure.controls:
                raise ValueError("this figure has no such setting")
            asked[name] = _value(figure.controls[name], text)
        except ValueError as reason:
            reasons[name] = str(reason)
    values = figure.initial | asked
    if not _can_draw(figure, values):
        values = dict(figure.initial)
        for name, value in asked.items():
            if _can_draw(figure, values | {name: value}):
                values[name] = value
            else:
                reasons[name] = "the figure cannot be drawn with it"
    ignored = [
        f"{name:.40} = {text:.40} ({reasons[name]})" for name, text in link if name in reasons
    ]
    return values, ignored


def _value(control: Control, text: str) -> Any:
    if isinstance(control, Text):
        return text
    if isinstance(control, Choice):
        if text not in (options := dict(control.named)):
            raise ValueError("it is not one of the options")
        return options[text]
    if isinstance(control, Slider):
        return _number(text, control.low, control.high, isinstance(control.step, int))
    if isinstance(control, Button):
        return _number(text, 0, MOST_CLICKS, is_whole=True)
    try:
        return _shaped_like(control.value, json.loads(text))
    except (ValueError, RecursionError):
        raise ValueError("it could not be read") from None


def _number(text: str, low: float, high: float, is_whole: bool) -> float:
    try:
        number = float(text)
    except ValueError:
        number = float("nan")
    if not low <= number <= high or (is_whole and not number.is_integer()):
        raise ValueError(f"it must be a {'whole ' * is_whole}number from {low:g} to {high:g}")
    return int(number) if is_whole else number


def _shaped_like(opening: Any, value: Any) -> Any:
    """JSON has no tuples, and a figure that began with one expects them."""
    if isinstance(opening, tuple) and isinstance(value, list):
        return tuple(_shaped_like(opening, item) for item in value)
    return value


def _can_draw(figure: Figure, values: dict[str, Any]) -> bool:
    try:
        figure.scene(**values)
    except Exception:
        return False
    return True
