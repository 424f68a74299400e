"""Real data that travels with the course, and a reader for your own tables.

Sources, licences and credits are in data/README.md. Nothing is downloaded.
"""

from typing import TYPE_CHECKING, Any

from .bundled import breast_cancer, digits, iris, path, penguins, spam, votes, wine
from .dataset import Dataset
from .wordnet import definition_rows, definitions, gpt2_scores, strangers

if TYPE_CHECKING:
    from .table import read_table

__all__ = [
    "Dataset",
    "breast_cancer",
    "definition_rows",
    "definitions",
    "digits",
    "gpt2_scores",
    "iris",
    "path",
    "penguins",
    "read_table",
    "spam",
    "strangers",
    "votes",
    "wine",
]


def __getattr__(name: str) -> Any:
    """The reader is most of this package, and would slow the start of every lecture."""
    if name != "read_table":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .table import read_table

    return read_table


def __dir__() -> list[str]:
    return __all__
