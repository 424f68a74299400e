"""Each lecture's slides, with the outputs that its notebook stored."""

import copy
import json
import re
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from markdown_it import MarkdownIt

from ..course.calls import exercises_in
from ..exercises.engine import EXERCISES
from ..exercises.posed import posed
from ..slides.deck import TEMPLATE, deck
from . import book, cells, local_files
from .definitions import DEFINERS, defining

TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader([book.TEMPLATES, TEMPLATE]))


def write(
    notebooks: dict[str, Any], about: dict[str, Any], folder: Path, scripts: str, site: Path
) -> None:
    (site / "slides").mkdir()
    (site / "live/notes.html").write_bytes((TEMPLATE / "notes.html").read_bytes())
    for name, notebook in notebooks.items():
        slides = deck(notebook, str(folder))
        kinds = {cell["index"] + 1: cell["kind"] for cell in about[name]["cells"]}
        secret = defining(notebook)
        for cell in (
            cell for slide in slides["slides"] for cell in slide["cells"] + slide["notes"]
        ):
            if cell["index"] - 1 in secret:
                cell["html"] = ""
            if kind := kinds.get(cell["index"]):
                cell["outputs"] = _outputs(copy.deepcopy(notebook.cells[cell["index"] - 1]), kind)
        _pose_exercises(slides, notebook, kinds)
        html = TEMPLATES.get_template("deck.html.j2").render(
            deck=slides,
            name=name,
            lecture_address=f"../{quote(name)}.html",
            scripts=scripts,
            data=book.page_data(about[name]),
            script=book.script_tags(f"../{scripts}", "slides"),
        )
        html = re.sub(r'(href="[^"/:]+)\.ipynb\b', r"\1.html", html)
        for file in local_files.linked(notebook, folder):  # the deck is one folder down
            html = re.sub(
                rf"""((?:href|src)=["'])(?=(\./)?({re.escape(file)}|{re.escape(quote(file))})["'#])""",
                r"\1../",
                html,
            )
        (site / "slides" / f"{name}.html").write_text(html, encoding="utf-8")


def _pose_exercises(slides: dict[str, Any], notebook: Any, kinds: dict[int, str]) -> None:
    """The build runs no cell, so an instructor's own exercise is left for web/slides.js."""
    own = {name for cell in notebook.cells for name in exercises_in(cell, DEFINERS)}
    for shown in (cell for slide in slides["slides"] for cell in slide["cells"]):
        cell, parts = notebook.cells[shown["index"] - 1], []
        for name in _unanswered(cell):
            request = [name, cell.source, shown["asked"]]
            if name in EXERCISES and name not in own:
                parts.append(posed(*request))
            elif kinds.get(shown["index"]) == "exercise":
                parts.append(
                    f'<div class="gm-posed" data-own="{escape(json.dumps(request))}"></div>'
                )
            else:
                parts.append(f'<p class="gm-posed gm-advice">{cells.KERNEL_ADVICE}</p>')
        if parts:
            shown["outputs"] = "".join(parts)


def _unanswered(cell: Any) -> list[str]:
    verdicts = [output.get("metadata", {}).get("genmodels") for output in cell.get("outputs", [])]
    answered = {verdict["exercise"] for verdict in verdicts if verdict and verdict.get("time")}
    return [name for name in dict.fromkeys(exercises_in(cell)) if name not in answered]


def _outputs(cell: Any, kind: str) -> str:
    parts = []
    for output in cells.stored_outputs(cell, kind):
        data = output.get("data", {})
        if formats := [name for name in ("image/png", "image/jpeg", "image/gif") if name in data]:
            picture = f"data:{formats[0]};base64,{data[formats[0]]}"
            alt = escape(cells.alt_text(output, ""))
            parts.append(f'<div class="jp-RenderedImage"><img src="{picture}" alt="{alt}"></div>')
        elif html := data.get("text/html") or data.get("image/svg+xml"):
            parts.append(html)
        elif prose := data.get("text/markdown"):
            parts.append(MarkdownIt().render(prose))
        elif text := output.get("text") or data.get("text/plain"):
            parts.append(f'<div class="jp-RenderedText"><pre>{escape(text)}</pre></div>')
    if kind == "kernel" and any("gm-still" in part for part in parts):
        parts.append(f'<p class="gm-advice">{cells.KERNEL_ADVICE}</p>')
    return "".join(parts)
