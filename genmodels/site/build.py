"""From a folder of notebooks to a folder of plain files."""

import copy
import importlib.util
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from string import punctuation
from typing import Any
from urllib.parse import quote

from nbformat.v4 import new_markdown_cell, new_notebook

from ..course import files, settings
from ..course.finding import title
from ..course.unit import prerequisites
from . import offline
from .publish import earlier_files, publish

EXTRA = ("sphinx", "myst_nb", "furo", "pip")


def build(folder: Path, target: Path, tell: Callable[[str], object] = lambda _: None) -> str:
    """Returns any warnings about the lectures, such as a link that leads nowhere.

    `tell` is told what was published, what was left out, and which cells will not be live.
    """
    if missing := [name for name in EXTRA if not importlib.util.find_spec(name)]:
        raise ValueError(
            f"Building the site needs {', '.join(missing)}. In a clone of genmodels, run: "
            'pip install ".[site]"'
        )
    from . import (
        assets,
        book,
        cells,
        decks,
        definitions,
        figure_pages,
        licences,
        local_files,
        review,
    )

    earlier_files(target)
    course = settings.read(folder)
    notebooks, tools = _in_order(folder, course.name), assets.fetched()
    for notebook in notebooks.values():
        definitions.set_apart(notebook)
    opened = {name: local_files.opened(notebook, folder) for name, notebook in notebooks.items()}
    linked = set().union(*(local_files.linked(notebook, folder) for notebook in notebooks.values()))
    with tempfile.TemporaryDirectory() as scratch:
        source, site = Path(scratch, "source"), Path(scratch, "site")
        scripts = assets.write(tools, site)
        about: dict[str, Any] = {
            name: {"page": name, "cells": cells.described(notebook, folder)}
            | assets.for_cells(opened[name], folder, site)
            for name, notebook in notebooks.items()
        }
        source.mkdir()
        _copy(linked, folder, source)
        pages, renamed = dict(notebooks), figure_pages.name_all(about)
        if figures := figure_pages.listed(notebooks, about, site):
            figure_pages.write(figures, about, course, scripts, site)
            name = _add_page(pages, "gallery", figure_pages.gallery(figures), figure_pages.LINK)
            about[name] = {"page": name, "cells": [], "is_generated": True}
        if problems := review.problems(about):
            name = _add_page(pages, "review", review.page(), review.LINK)
            about[name] = {"page": name, "cells": [], "is_generated": True, "problems": problems}
            about[name] |= assets.for_cells(review.files(problems, opened), folder, site)
        warnings = book.write(pages, about, course, scripts, source, site)
        lectures = {name: notebook for name, notebook in notebooks.items() if name != "index"}
        decks.write(lectures, about, folder, scripts, site)
        (site / "notebooks").mkdir()
        for name, notebook in lectures.items():
            content = files.serialised(cells.for_download(notebook, about[name]["cells"]))
            (site / "notebooks" / f"{name}.ipynb").write_bytes(content)
        (site / "licences.txt").write_text(licences.text(tools), encoding="utf-8-sig")
        (site / ".nojekyll").touch()  # GitHub Pages would drop the folders that start with _
        _copy(others := linked.union(*opened.values()), folder, site)
        offline.write(tools, site)
        publish(site, target)
    if course.logo:
        others.add(course.logo.resolve().relative_to(folder.resolve()).as_posix())
    published = [f"{name}.ipynb" for name in notebooks]
    for line in [*_report(folder, target, published, others, about), *renamed]:
        tell(line)
    return warnings


def _add_page(pages: dict[str, Any], name: str, page: Any, link: str) -> str:
    """Under a name that no notebook has, which is returned. The contents page ends with `link`."""
    while name in pages:
        name += "-problems" if name.startswith("review") else "-page"
    pages[name], pages["index"] = page, copy.deepcopy(pages["index"])
    pages["index"].cells.append(new_markdown_cell(link.format(f"{name}.ipynb")))
    return name


def _copy(names: set[str], folder: Path, to: Path) -> None:
    for name in names:
        if (to / name).exists() or name.lower() in (offline.LIST, offline.WORKER):
            raise ValueError(f"A lecture uses {name}, but the site has its own. Rename yours.")
        (to / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(folder / name, to / name)


def _report(
    folder: Path, target: Path, pages: list[str], others: set[str], about: dict[str, Any]
) -> Iterator[str]:
    yield f"Published: {', '.join([*pages, *sorted(others)])}"
    used = {*pages, *(name.partition("/")[0] for name in others), "__pycache__", settings.FILE}
    rest = [p for p in sorted(folder.glob("[!.]*")) if p.resolve() != target.resolve()]
    if left := [
        path.name + ("/" if path.is_dir() else "") for path in rest if path.name not in used
    ]:
        yield f"Left out, as neither the contents nor a lecture names them: {', '.join(left)}"
    for name, page in about.items():
        for cell in (cell for cell in page["cells"] if "reason" in cell):
            opening = cell["source"].strip().partition("\n")[0][:40]
            yield f"Not live: {name}.ipynb, cell {cell['index'] + 1} ({opening}): {cell['reason']}."


def _in_order(folder: Path, course_name: str) -> dict[str, Any]:
    """The contents page and the notebooks that it lists; or, if there is none, every notebook."""
    from .local_files import links

    paths = {path.stem: path for path in files.notebooks_in(folder)}
    if not paths:
        raise ValueError(f"{folder} holds no notebook. Name a folder of lectures with --from.")
    if "index" in paths:
        index = files.read(paths.pop("index"))
        listed = [*prerequisites(index), *links(index)]  # its table sets the order
        names = [
            Path(link).stem
            for link in listed
            if (folder / link).resolve() in map(Path.resolve, paths.values())
        ]
        found = {name: files.read(paths[name]) for name in names}
    else:
        found = {name: files.read(path) for name, path in paths.items()}
        entries = (f"- [{title(found[name]) or name}]({quote(name)}.ipynb)" for name in found)
        heading = re.sub(f"[{re.escape(punctuation)}]", r"\\\g<0>", course_name) or "Lectures"
        index = new_notebook(cells=[new_markdown_cell("\n".join([f"# {heading}\n", *entries]))])
    if "search" in found:
        raise ValueError("The site has its own search.html. Rename search.ipynb.")
    return {"index": index} | found
