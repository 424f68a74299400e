"""The lectures' figures by name, such as `explorers.lda_boundary()`.

Every public function in a lecture's figures.py that returns a Figure or a Scene is offered here.
"""

import functools
import importlib
import inspect
from collections.abc import Callable, Iterator
from typing import Any

from .. import content
from ..figures import Figure, Scene, step

__all__ = ["catalog", "step"]


def catalog() -> dict[str, Callable[..., Figure]]:
    """Each live figure's name, and the function that builds it."""
    live = (build for build in _builders() if build.__annotations__["return"] is Figure)
    return dict(sorted((build.__name__, _taking_controls(build)) for build in live))


def __getattr__(name: str) -> Any:
    if name == "data_lab":  # it needs Jupyter and pandas
        return importlib.import_module("genmodels.lab.widget").data_lab
    for build in [] if name.startswith("_") else _builders(name):
        if build.__name__ == name:
            return _taking_controls(build) if build.__annotations__["return"] is Figure else build
    raise AttributeError(f"There is no figure {name!r}. explorers.catalog() lists them.")


def __dir__() -> list[str]:
    return [*__all__, "data_lab", *(build.__name__ for build in _builders())]


def _builders(wanted: str = "") -> Iterator[Callable[..., Any]]:
    for module in content.modules("figures", defining=wanted):
        for name, build in inspect.getmembers(module, inspect.isfunction):
            is_own = build.__module__ == module.__name__ and not name.startswith("_")
            if is_own and build.__annotations__.get("return") in (Figure, Scene):
                yield build


def _taking_controls(build: Callable[..., Figure]) -> Callable[..., Figure]:
    """A control's name, as an argument, sets where the figure opens."""
    own = inspect.signature(build).parameters

    @functools.wraps(build)
    def opened(*arguments: Any, **named: Any) -> Figure:
        opening = {name: named.pop(name) for name in list(named) if name not in own}
        return build(*arguments, **named).opened_at(**opening)

    return opened
