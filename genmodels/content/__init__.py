"""What is taught: a folder for each lecture, with its figures, exercises and problems."""

import importlib
import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from types import ModuleType
from typing import Any


def modules(kind: str, defining: str = "") -> Iterator[ModuleType]:
    """Import each lecture's "figures", "exercises" or "problems", in the order of the lectures.

    With `defining`, only those whose compiled code has that name at its top level.
    """
    for lecture in pkgutil.iter_modules(__path__):
        name = f"{__name__}.{lecture.name}.{kind}"
        spec: Any = lecture.ispkg and find_spec(name)
        if spec and (not defining or defining in _names_in(spec.loader, name)):
            yield importlib.import_module(name)


@cache
def _names_in(loader: Any, module: str) -> tuple[str, ...]:
    return tuple(loader.get_code(module).co_names)
