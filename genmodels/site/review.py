"""The page that mixes the lectures' problems. web/review.js makes it live."""

from typing import Any

from nbformat.v4 import new_markdown_cell, new_notebook

LINK = "The [review page]({}) brings back problems from the lectures you have done."
TEXT = """# Review

Problems from the lectures that you have done, with fresh numbers each time. One that you miss, or
whose solution you open first, comes back within minutes. One that you know waits for days, and
longer each time. Give numbers to three significant figures.

<div class="gm-review"><noscript>This page needs JavaScript.</noscript></div>
"""


def problems(about: dict[str, Any]) -> list[dict[str, Any]]:
    """Each problem. An instructor's own comes with the cells above it, which define it."""
    found: dict[str, dict[str, Any]] = {}
    for page, own in about.items():
        for at, cell in enumerate(own["cells"]):
            for mark in cell.get("problems", []):
                cells = [] if mark["is_ours"] else own["cells"][: at + 1]
                above = [[other["source"], other["is_on_demand"]] for other in cells]
                found.setdefault(mark["name"], {"name": mark["name"], "page": page, "above": above})
    return list(found.values())


def files(problems: list[dict[str, Any]], opened: dict[str, set[str]]) -> set[str]:
    """What the cells that define instructors' problems may open."""
    return {file for one in problems if one["above"] for file in opened[one["page"]]}


def page() -> Any:
    return new_notebook(cells=[new_markdown_cell(TEXT)])
