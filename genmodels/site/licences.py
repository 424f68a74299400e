"""The notices of the software and data that a built site gives to its visitors."""

import importlib.metadata
import zipfile
from collections.abc import Iterator
from pathlib import Path

from .assets import DATA_NOTICE, ON_DEMAND

# Pyodide's package carries no notice, of its own or of what is compiled into it.
KEPT = Path(__file__).parent / "notices"
FROM_NPM = {
    "KaTeX": "katex",
    "Prism code editor": "prism-code-editor",
    "MiniSearch": "minisearch",
    "dagre": "@dagrejs/dagre",
    "graphlib": "@dagrejs/graphlib",
    "ts-fsrs": "ts-fsrs",
    "Workbox": "workbox-core",
}
FROM_PYTHON = ("genmodels", "sphinx", "furo", "myst-nb")  # the pages' own scripts and styles


def text(tools: Path) -> str:
    rule = "=" * 78
    return "\n\n".join(f"{rule}\n{name}\n{rule}\n\n{notice}" for name, notice in _notices(tools))


def _notices(tools: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(KEPT.iterdir()):
        yield path.stem, path.read_text(encoding="utf-8")
    yield "Data sets", DATA_NOTICE.read_text(encoding="utf-8")
    yield "WordNet", (ON_DEMAND / "LICENSE.txt").read_text(encoding="utf-8")
    for wheel in sorted(tools.glob("wheels/*")):
        for name in zipfile.ZipFile(wheel).namelist():
            if ".dist-info/licenses/" in name and not name.endswith("/"):
                yield name, zipfile.Path(wheel, name).read_text(encoding="utf-8")
    for name, package in FROM_NPM.items():
        yield name, next(tools.glob(f"node_modules/{package}/LICENSE*")).read_text(encoding="utf-8")
    for name in FROM_PYTHON:
        for file in importlib.metadata.files(name) or []:
            if "licenses" in file.parts:
                yield name, file.read_text(encoding="utf-8")
