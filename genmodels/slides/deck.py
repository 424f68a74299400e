"""Group a notebook's cells into slides, by their slide types."""

import re
from html import escape
from pathlib import Path
from typing import Any

from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..course import finding, settings
from ..course.calls import exercises_in

TEMPLATE = Path(__file__).parent / "template"
CODE_STYLE = HtmlFormatter(style="xcode").get_style_defs(".gm-code")


class _Renderer(IPythonRenderer):
    """Marks the maths, so that the page can tell when it is typeset. Any other $ is money."""

    def inline_math(self, body: str) -> str:
        return f'<span class="gm-maths">{super().inline_math(body)}</span>'

    def block_math(self, body: str) -> str:
        return f'<span class="gm-maths">{super().block_math(body)}</span>'

    def text(self, text: str) -> str:
        return super().text(text).replace("$", "<span>$</span>")


def deck(notebook: Any, folder: str) -> dict[str, Any]:
    """Each slide's cells and notes as HTML, and the positions of code cells that run unseen."""
    typed = any(_declared(cell) != "-" for cell in notebook.cells)
    slides: list[dict[str, Any]] = []
    unseen, heading = [], ""
    for index, cell in enumerate(notebook.cells, 1):
        is_code = cell.cell_type == "code"
        html = _code(cell) if is_code else _markdown(cell, index, folder)
        title = re.match(r"\s*<h[1-3][^>]*>(.*?)</h[1-3]>", html, re.DOTALL)
        kind = _declared(cell) if typed or not title else "slide"
        if kind in ("skip", "notes") or cell.cell_type == "raw":
            if kind == "notes" and slides:
                slides[-1]["notes"].append({"index": index, "code": is_code, "html": html})
            elif is_code:
                unseen.append(index)
            continue
        heading = title[1] if title else heading
        if kind in ("slide", "subslide") or not slides:
            slides.append(
                {"heading": "" if title else heading, "cells": [], "notes": [], "steps": 0}
            )
        slide = slides[-1]
        slide["steps"] += kind == "fragment"
        beside = "beside" in cell.metadata.get("tags", [])
        above = [notebook.cells[other["index"] - 1] for other in slide["cells"]]
        slide["cells"].append(
            {
                "index": index,
                "code": is_code,
                "html": html,
                "step": slide["steps"],
                "beside": beside,
                "asked": [name for c in (*above, cell) for name in exercises_in(c, ["ask"])],
            }
        )
    is_sheet = len(slides) == 1 and all(cell.cell_type != "code" for cell in notebook.cells)
    whole = {"title": finding.title(notebook), "is_sheet": is_sheet, "code_style": CODE_STYLE}
    return {"slides": slides, "unseen": unseen, **whole, **_course(Path(folder))}


def failure_text(cell_number: int, cause: str) -> str:
    return (
        f"Cell {cell_number} failed {cause.rstrip('.')}. "
        "Mend it in JupyterLab, save, and load the slides again."
    )


def failure_html(text: str) -> str:
    return f'<p class="gm-failure mathjax_ignore">{escape(text)}</p>'


def _course(folder: Path) -> dict[str, Any]:
    """A faulty file is named on the first slide. It must not stop a class."""
    try:
        return {"course": settings.read(folder), "failure": ""}
    except ValueError as error:
        return {"course": settings.Settings(), "failure": failure_html(str(error))}


def _declared(cell: Any) -> str:
    return str(cell.metadata.get("slideshow", {}).get("slide_type") or "-")


def _markdown(cell: Any, index: int, folder: str) -> str:
    renderer = _Renderer(
        escape=False,
        embed_images=True,
        exclude_anchor_links=True,
        path=folder,
        attachments=cell.get("attachments", {}),
    )
    try:
        return str(MarkdownWithMath(renderer=renderer).render(cell.source))
    except InvalidNotebook as error:
        return failure_html(failure_text(index, f"to show a picture ({error})"))


def _code(cell: Any) -> str:
    if "hide-input" in cell.metadata.get("tags", []) or not cell.source.strip():
        return ""
    return str(highlight(cell.source, PythonLexer(), HtmlFormatter(cssclass="gm-code")))
