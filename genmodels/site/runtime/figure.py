"""A figure that a page has opened. web/figure.js sends it actions, and paints its frames."""

from typing import Any

from ...figures import Choice, Figure, Slider
from ...figures.description import settings
from ...figures.player import Player
from .links import followed


class LiveFigure:
    def __init__(self, figure: Figure, names: dict[str, Any]) -> None:
        self.player, self.names = Player(figure), dict(names)  # its globals, as its cell left them

    def act(self, action: dict[str, Any]) -> bytes:
        """Besides the player's actions, there are { set } from an input, and { link }."""
        player, ignored = self.player, list[str]()
        try:
            if "link" in action:
                changes, ignored = followed(player.figure, action["link"])
            elif "set" in action:
                changes = {name: self._value(name, at) for name, at in action["set"].items()}
            else:
                changes = dict(player.changes(action))
            if changes:
                player.show(changes)
        except Exception as error:
            player.fail(error)
        return player.frame(drawn=settings(player), ignored=ignored, answered=action.get("id"))

    def _value(self, name: str, setting: Any) -> Any:
        control = self.player.figure.controls[name]
        if isinstance(control, Slider) and isinstance(control.step, float):
            return float(setting)  # JavaScript writes 1.0 as 1
        return control.values[setting] if isinstance(control, Choice) else setting
