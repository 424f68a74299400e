"""What each code cell of a notebook becomes on a page."""

import ast
import copy
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from ..course.calls import exercises_in
from ..course.edition import text_id
from ..exercises.engine import EXERCISES
from ..explorers import catalog
from .browser_limits import FOR_A_TABLE, obstacles
from .runtime.source import statements

Kind = Literal[
    "set-up",
    "runnable",
    "exercise",
    "figure",
    "scene",
    "question",
    "progress",
    "practice",
    "kernel",
]
EDITABLE = ("runnable", "exercise", "scene")
FIGURE_BUILDERS = {"Figure", *catalog()}
KERNEL_ADVICE = "To run this cell, download the notebook and open it in Jupyter."


def kind_of(cell: Any) -> Kind:
    """Of a cell that the browser can run: by its saved outputs, and by what its last line calls."""
    nodes, shown = statements(cell.source), _figure_mark(cell).get("kind")
    called = {
        name for node in nodes[-1:] if isinstance(node, ast.Expr) for name in _chain(node.value)
    }
    if exercises_in(cell):
        return "exercise"
    if shown == "figure" or called & FIGURE_BUILDERS:
        return "figure"
    if shown == "scene":
        return "scene"
    if _marks(cell, "genmodels_problem"):
        return "practice"
    if called == {"progress"} and len(nodes) == 1:
        return "progress"
    if called == {"ask"} and cell.outputs:
        return "question"
    if any(output.get("data", {}).keys() - {"text/plain"} for output in cell.outputs):
        return "kernel"
    is_skipped = cell.metadata.get("slideshow", {}).get("slide_type") == "skip"
    return "set-up" if is_skipped and not cell.outputs else "runnable"


def _chain(node: ast.expr) -> Iterator[str]:
    """For a.b().c(), c and b."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        yield node.func.id
    elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        yield node.func.attr
        yield from _chain(node.func.value)


def _marks(cell: Any, name: str, formats: tuple[int, ...] = (1,)) -> list[dict[str, Any]]:
    """What was saved under this name with the cell's outputs, in a format that we know."""
    marks = [output.get("metadata", {}).get(name) for output in cell.outputs]
    return [mark for mark in marks if mark and mark.get("format") in formats]


def _figure_mark(cell: Any) -> dict[str, Any]:
    """What figures/picture.py saved with the cell's still, if it has just one."""
    return marks[0] if len(marks := _marks(cell, "genmodels_figure", (1, 2))) == 1 else {}


def _answer_form(cell: Any) -> dict[str, Any]:
    """How its exercise can be answered without code, as the saved verdict says."""
    mark = next(iter(_marks(cell, "genmodels_answer")), {})
    return {"form": mark.get("form", ""), "keys": mark.get("keys", [])}


def is_on_the_page(cell: Any) -> bool:
    is_for_jupyter = "jupyter-only" in cell.metadata.get("tags", [])
    return cell.cell_type != "raw" and bool(cell.source.strip()) and not is_for_jupyter


def described(notebook: Any, folder: Path = Path()) -> list[dict[str, Any]]:
    """For the page's script. `key` names the cell in the browser's storage."""
    cells: list[dict[str, Any]] = []
    reasons = obstacles(notebook, folder)
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type != "code" or not is_on_the_page(cell):
            continue
        name = next(iter(exercises_in(cell)), "")
        key = name or f"cell {text_id(cell.source)}"
        repeats = sum(other["key"].partition(" #")[0] == key for other in cells)
        kind, tags = "kernel" if index in reasons else kind_of(cell), cell.metadata.get("tags", [])
        own = {"index": index, "kind": kind, "source": cell.source, "exercise": name}
        own["key"] = f"{key} #{repeats}" if repeats else key
        own["is_on_demand"] = kind in ("kernel", "figure", "scene") or "slow" in tags
        if kind == "exercise":
            own |= _answer_form(cell)
        if name in EXERCISES:  # for the printed page
            own["answer"] = {"why": EXERCISES[name].why, "shown": EXERCISES[name].shown}
        if kind == "practice":
            own["problems"] = _marks(cell, "genmodels_problem")
        if kind == "scene":
            own["frame"] = _figure_mark(cell)["frame"]
        if kind == "figure":
            own["opening"] = _figure_mark(cell).get("frame")
        if kind == "kernel":
            own["reason"] = reasons.get(index, "its output is not text, a Scene or a Figure")
            if own["reason"].endswith("read_table") and kind_of(cell) == "figure":
                own["reason"] += f". {FOR_A_TABLE.removesuffix('.')}"
        cells.append(own)
    return cells


def outline(cells: list[dict[str, Any]]) -> dict[str, list[str]]:
    """What any page needs to count this one's exercises."""
    keys = [cell["key"] for cell in cells if cell["kind"] in EDITABLE]
    return {"keys": keys, "exercises": [c["exercise"] for c in cells if c["kind"] == "exercise"]}


def for_download(notebook: Any, cells: list[dict[str, Any]]) -> Any:
    """Each cell says what it is, so that web/download.js need not trust its position."""
    marked = copy.deepcopy(notebook)
    for cell in cells:
        if cell["kind"] in (*EDITABLE, "progress"):
            mark = {name: cell[name] for name in ("key", "kind", "exercise")}
            marked.cells[cell["index"]].metadata["genmodels"] = mark
    return marked


def stored_outputs(cell: Any, kind: str) -> list[Any]:
    """Without dead widgets, the author's own attempts, or advice to run the notebook."""
    if kind in ("exercise", "progress"):
        return []
    outputs = [o for o in cell.outputs if not any("widget" in name for name in o.get("data", {}))]
    for data in (output.data for output in outputs if "text/html" in output.get("data", {})):
        data["text/html"] = re.sub(
            r"<em>This is a still\.[^<]*</em>|<style>\.jp-OutputArea[^<]*</style>"
            r'|<div class="gm-attempt">(?s:.*)',
            "",
            data["text/html"],
        )
    return outputs


def alt_text(output: Any, context: str) -> str:
    """The picture's own description; or failing that, the prose that introduces it."""
    own = output.get("metadata", {}).get("image/png", {}).get("alt")
    return own or "A figure. " + " ".join(re.sub(r"[#*`$\\]", "", context).split())
