"""Each live figure's name, the bare page that shows it alone, and the gallery of them all."""

import ast
import base64
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from nbformat.v4 import new_markdown_cell, new_notebook

from ..course.edition import text_id
from ..course.finding import title
from ..course.settings import Settings
from ..explorers import catalog
from ..figures import Figure
from . import assets, book, cells
from .runtime.source import statements

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(book.TEMPLATES), autoescape=True, trim_blocks=True
)
LINK = "The [gallery]({}) shows every live figure, to link to or to embed in your own pages."
NEEDED = ("index", "kind", "source", "exercise", "is_on_demand")  # of a cell above the figure


@dataclass(frozen=True)
class Listed:
    name: str
    purpose: str
    page: str
    lecture: str  # its title
    cell: dict[str, Any]
    still: str  # its address within the site, if the cell was run
    alt: str
    words: str  # the saved caption and questions, as HTML


def name_all(about: dict[str, Any]) -> list[str]:
    """Give each figure's cell a `name` that no other has. Returns what the author should know."""
    taken, remarks = set(), []
    for page, cell in _figure_cells(about):
        name = wanted = _name_in(cell["source"])
        while name.lower() in taken:  # some disks ignore case
            name = f"{wanted}-{text_id(name + page + cell['source'])[:4]}"
        taken.add(name.lower())
        cell["name"] = name
        if name != wanted:
            remarks.append(
                f"Renamed: {page}.ipynb, cell {cell['index'] + 1}, is figures/{name}.html, because "
                f"an earlier figure is called {wanted}. An edit of the cell would break links to "
                "it. To prevent that, end the cell with a function or variable of its own name."
            )
    return remarks


def listed(notebooks: dict[str, Any], about: dict[str, Any], site: Path) -> list[Listed]:
    """It also writes their stills."""
    found, ours = [], catalog()
    for page, cell in _figure_cells(about):
        name, outputs = cell["name"], cells.stored_outputs(notebooks[page].cells[cell["index"]], "")
        still, alt, words = "", "", ""
        for output in outputs:
            data = output.get("data", {})
            if "image/png" in data:
                picture = {f"{name}.png": base64.b64decode(data["image/png"])}
                still = f"{assets.stored(site, 'still', picture)}/{quote(name)}.png"
                alt = cells.alt_text(output, "")
            words += data.get("text/html", "")
        called = _name_in(cell["source"])
        sources = [other["source"] for other in _down_to(cell, about[page])]
        about_ours = ours[called].__doc__ if called in ours else ""
        purpose = (_docstring(called, sources) or about_ours or alt or name).partition("\n")[0]
        lecture = title(notebooks[page]) or page
        found.append(Listed(name, purpose, page, lecture, cell, still, alt, words))
    return found


def write(
    figures: list[Listed], about: dict[str, Any], course: Settings, scripts: str, site: Path
) -> None:
    (site / "figures").mkdir(exist_ok=True)
    for figure in figures:
        *above, own = _down_to(figure.cell, about[figure.page])
        above = [{field: cell[field] for field in NEEDED} for cell in above]
        data = about[figure.page] | {"cells": [*above, own]}
        html = TEMPLATES.get_template("figure.html.j2").render(
            figure=figure,
            course=course,
            scripts=scripts,
            data=book.page_data(data),
            script=book.script_tags(f"../{scripts}", "embed"),
        )
        (site / "figures" / f"{figure.name}.html").write_text(html, encoding="utf-8")


def gallery(figures: list[Listed]) -> Any:
    text = TEMPLATES.get_template("gallery.md.j2").render(figures=figures)
    return new_notebook(cells=[new_markdown_cell(text)])


def _figure_cells(about: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    for page, own in about.items():
        yield from ((page, cell) for cell in own["cells"] if cell["kind"] == "figure")


def _down_to(cell: dict[str, Any], page: dict[str, Any]) -> list[dict[str, Any]]:
    return [other for other in page["cells"] if other["index"] <= cell["index"]]


def _name_in(source: str) -> str:
    """The last line's function or variable: f in f().guide(), and draw in Figure(draw, …)."""
    node: Any = getattr(statements(source)[-1], "value", None)
    while isinstance(node, ast.Call):
        called = _last_name(node.func)
        if called == "Figure":
            named = [word.value for word in node.keywords if word.arg == "draw"]
            node = next(iter(node.args + named), None)
        elif isinstance(node.func, ast.Attribute) and hasattr(Figure, called):
            node = node.func.value
        else:
            node = node.func
    return _last_name(node) or "figure"


def _last_name(node: Any) -> str:
    return getattr(node, "id", "") or getattr(node, "attr", "")


def _docstring(name: str, sources: list[str]) -> str:
    """Of the last function that these cells define under this name."""
    nodes = (node for source in sources for node in statements(source))
    defined = [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == name]
    return (ast.get_docstring(defined[-1]) or "") if defined else ""
