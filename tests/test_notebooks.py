"""What nbval does not check."""

import pkgutil
import re
import sys
from pathlib import Path

import jupytext
import pytest

from genmodels import course, exercises, explorers
from genmodels.course import files

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted(course.folder().glob("*.ipynb"))
SHEET = course.folder() / "scikit-learn.ipynb"
LECTURES = pytest.mark.parametrize("path", course.lectures(), ids=lambda path: path.stem)


def cells(path):
    return files.read(path).cells


def mentions(pattern, path):
    return re.findall(pattern, "\n".join(c.source for c in cells(path) if c.cell_type == "code"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_twin_agrees_and_links_lead_somewhere(path):
    twin = jupytext.read(path.parent / "text" / f"{path.stem}.md")
    written = [
        [(c.cell_type, c.source, c.metadata.get("slideshow"), c.metadata.get("tags")) for c in side]
        for side in (cells(path), twin.cells)
    ]
    assert written[0] == written[1], "run make notebooks"
    prose = "\n".join(cell.source for cell in cells(path))
    for name, anchor in re.findall(r"\]\(([\w-]+\.ipynb)?(?:#(\S+?))?\)", prose):
        target = "\n".join(cell.source for cell in cells(path.parent / (name or path.name)))
        headings = [heading.replace(" ", "-") for heading in re.findall("(?m)^#+ (.*)", target)]
        assert not anchor or anchor in headings


@pytest.mark.parametrize("path", [*course.lectures(), SHEET], ids=lambda path: path.stem)
def test_outputs_are_present_and_clean(path):
    text = path.read_text(encoding="utf-8")
    assert path.stat().st_size < 10**6
    assert "widget-view" not in text and "widget-state" not in text
    assert not re.search(r'[\s"(]/(home|Users|root|tmp|work)/|site-packages', text)
    code = [cell for cell in cells(path) if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert not any(o.output_type == "error" or o.get("name") == "stderr" for o in cell.outputs)
        if re.search(r"explorers\.\w+\(|figures\.(Scene|pairs)", cell.source):
            assert any("image/png" in output.get("data", {}) for output in cell.outputs)
        if re.search(r"\b(print|check|ask)\(", cell.source):
            assert cell.outputs
        if "check(" in cell.source:
            assert "not attempted" in cell.outputs[0].data["text/plain"]


@LECTURES
def test_each_lecture_has_its_parts(path):
    parts = cells(path)
    assert all(cell.metadata.get("slideshow") for cell in parts)
    prose = "\n".join(cell.source for cell in parts)
    for part in (
        "By the end you can",
        "## Summary",
        "<details>",
        "**Harder.**",
        "## Further reading",
    ):
        assert part in prose
    assert len(mentions(r"check\(", path)) >= 3
    live = [
        i
        for i, cell in enumerate(parts)
        if re.match(r"explorers\.(?!data_lab|\w+_sketch)", cell.source)
    ]
    assert len(live) >= 2
    for i in live:
        slide = next(c for c in parts[i::-1] if c.metadata.slideshow.slide_type == "slide")
        is_guided = ").guide(" in parts[i].source and parts[i].metadata.jupyter
        assert is_guided or slide.source.startswith("## Draw it first")


def test_every_exercise_and_explorer_is_in_exactly_one_lecture():
    def used(pattern):
        return sorted(name for path in NOTEBOOKS for name in mentions(pattern, path))

    assert [int(path.name[:2]) for path in course.lectures()] == list(range(18))
    assert used(r'check\("([\w-]+)"') == sorted(exercises.names())
    pictures = set(dir(explorers)) - {"catalog", "step"}
    assert used(r"explorers\.(?!step)(\w+)\(") == sorted(pictures)


@LECTURES
def test_each_lecture_points_to_code_that_exists_and_to_a_textbook(path):
    (pointer,) = (c.source for c in cells(path) if c.source.startswith("**In the core.**"))
    names = re.findall(r"`(\w+\.[\w.]+)`", pointer)
    assert names and all(callable(pkgutil.resolve_name(f"genmodels.{name}")) for name in names)
    assert re.search(r"sections? \d", cells(path)[-1].source)


def test_the_readmes_counts_are_true():
    readme = " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())
    plan = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    minutes = re.findall(r"(?m)^\| [1-9]\d* [^|]+\| ([\d +]+) \|", plan)
    sittings = [int(sitting) for lecture in minutes for sitting in lecture.split("+")]
    assert len(minutes) == len(course.lectures()) - 1
    for words in (
        f"{len(minutes)} lectures and a self-test",
        f"{len(explorers.catalog())} live figures",
        f"{len(exercises.names())} exercises and {len(exercises.problems())} practice problems",
        f"{len(sittings)} sittings of {min(sittings)} to {max(sittings)} minutes",
    ):
        assert words in readme


def test_the_plan_and_the_contents_give_the_lectures_own_minutes():
    plan = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| [1-9]\d* [^|]+\| ([\d +]+) \|(.*)", plan)
    sittings = []
    for path, (minutes, parts) in zip(course.lectures()[1:], rows, strict=True):
        opening = cells(path)[0].source
        own = re.findall(r"(\d+) minutes", opening)[:1] * (2 if "Two sittings" in opening else 1)
        assert minutes.split(" + ") == own, path.name
        assert sum(map(int, re.findall(r"\((\d+)\)", parts))) == sum(map(int, own)), path.name
        sittings += map(int, own)
    contents = "".join(cell.source for cell in cells(course.folder() / course.CONTENTS))
    assert f"A sitting takes {min(sittings)} to {max(sittings)} minutes" in contents


def test_a_student_without_scikit_learn_is_told_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn", None)
    first = next(cell for cell in cells(SHEET) if cell.cell_type == "code")
    with pytest.raises(ModuleNotFoundError, match='%pip install "scikit-learn'):
        exec(first.source, {})


def test_binder_installs_the_tested_versions():
    binder, tested = (
        {line for line in (ROOT / name).read_text().splitlines() if not line.startswith("#")}
        for name in ("binder/requirements.txt", "constraints.txt")
    )
    assert binder - tested == {"."} and any(line.startswith("scikit-learn") for line in binder)
